package dev.holdfast.walk.search;

import static java.util.Objects.requireNonNull;

import dev.holdfast.walk.model.Walk;
import dev.holdfast.walk.page.Script;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The walks that added coverage, as they are kept from run to run.
 *
 * @param reach for each walk in turn, the functions that it was the first to run
 */
public record Seeds(List<Walk> walks, List<List<Landmark>> reach) {
  public static final Seeds NONE = new Seeds(List.of(), List.of());

  private static final int MOST = 300;

  /**
   * Names a function by its opening words, so that it is found again after its script is edited.
   */
  public record Landmark(String script, String opening, int length) {
    private static final int LONGEST_OPENING = 80;

    public Landmark {
      requireNonNull(script, "a landmark needs a script");
      requireNonNull(opening, "a landmark needs an opening");
    }

    static Landmark of(Script.Span function) {
      int end = function.start() + Math.min(function.length(), LONGEST_OPENING);
      String opening = new Script.Span(function.script(), function.start(), end).text();
      return new Landmark(function.script().path(), opening, function.length());
    }

    /** Ends the opening before its first secret. */
    private Landmark mask(UnaryOperator<String> mask) {
      int end = Arrays.mismatch(opening.toCharArray(), mask.apply(opening).toCharArray());
      return end < 0 ? this : new Landmark(script, opening.substring(0, end), length);
    }

    /** A function whose opening is no longer in its script has been edited. */
    boolean isChangedIn(Script present, Predicate<Script.Span> isChanged) {
      if (!present.path().equals(script) || present.source().isEmpty()) {
        return false;
      }
      int start = present.source().indexOf(opening);
      return start < 0
          || isChanged.test(
              new Script.Span(present, start, Math.min(start + length, present.length())));
    }
  }

  public Seeds {
    walks = List.copyOf(requireNonNull(walks, "the walks are missing"));
    reach =
        reach == null || reach.size() != walks.size()
            ? Collections.nCopies(walks.size(), List.of())
            : List.copyOf(reach);
  }

  /** These seeds without the secrets of the page and its scripts. */
  public Seeds mask(UnaryOperator<String> mask) {
    return new Seeds(
        walks.stream().map(walk -> walk.maskTargets(mask)).toList(),
        reach.stream()
            .map(landmarks -> landmarks.stream().map(landmark -> landmark.mask(mask)).toList())
            .toList());
  }

  /** Keeps each walk that no other goes on from, and credits it with those that it goes on from. */
  static Seeds of(Map<Walk, List<Landmark>> fruitful) {
    Map<Walk, List<Landmark>> longest = new LinkedHashMap<>();
    fruitful.forEach(
        (walk, landmarks) -> {
          Walk heir =
              fruitful.keySet().stream()
                  .filter(other -> other.beginsWith(walk))
                  .max(Comparator.comparingInt(other -> other.steps().size()))
                  .orElseThrow();
          longest.computeIfAbsent(heir, key -> new ArrayList<>()).addAll(landmarks);
        });
    return new Seeds(
        longest.keySet().stream().limit(MOST).toList(),
        longest.values().stream().limit(MOST).toList());
  }

  /** These, and then as many of the earlier ones as there is room for. */
  public Seeds before(Seeds earlier) {
    Map<Walk, List<Landmark>> all = new LinkedHashMap<>();
    for (Seeds seeds : List.of(this, earlier)) {
      for (int i = 0; i < seeds.walks.size(); i++) {
        all.putIfAbsent(seeds.walks.get(i), seeds.reach.get(i));
      }
    }
    return of(all);
  }

  /** The walks that reached a function which has changed, or all if none is known to have. */
  public List<Walk> reaching(Collection<Script> scripts, Predicate<Script.Span> isChanged) {
    Predicate<Landmark> hasChanged =
        landmark -> scripts.stream().anyMatch(script -> landmark.isChangedIn(script, isChanged));
    List<Walk> reaching =
        IntStream.range(0, walks.size())
            .filter(i -> reach.get(i).stream().anyMatch(hasChanged))
            .mapToObj(walks::get)
            .toList();
    return reaching.isEmpty() ? walks : reaching;
  }
}
