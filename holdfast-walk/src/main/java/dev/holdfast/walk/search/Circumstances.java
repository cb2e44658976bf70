package dev.holdfast.walk.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a walk has done so far, as names under which the tries of an action are counted. */
final class Circumstances {
  private static final int REMEMBERED_STEPS = 30;
  private static final int LATELY = 3;
  private static final int LONGEST_RUN = 5;
  private static final int MOST_REPEATS = 3;

  /** What has been done since the application last began afresh, and how often. */
  final Set<String> done = new LinkedHashSet<>();

  /** The last steps, in their order. */
  final List<String> recent = new ArrayList<>();

  /** Newest first. */
  private final List<Trail.Move> moves = new ArrayList<>();

  private final Map<String, Set<String>> doneBySubject = new HashMap<>();

  Circumstances(Trail trail) {
    Map<String, Integer> times = new HashMap<>();
    String sequence = "";
    for (Trail.Move move : trail.latest(REMEMBERED_STEPS)) {
      String behaviour = move.behaviour();
      if (moves.size() < LATELY) {
        sequence = behaviour + sequence;
        recent.add(justAfter(sequence));
        recent.add("lately " + behaviour);
      }
      moves.add(move);
      int count = times.merge(behaviour, 1, Integer::sum);
      done.add(count == 1 ? behaviour : Math.min(count, MOST_REPEATS) + " x " + behaviour);
      if (!move.offer().subject().isEmpty()) {
        doneBySubject
            .computeIfAbsent(move.offer().subject(), key -> new LinkedHashSet<>())
            .add("same " + behaviour);
      }
      if (move.offer().givesUp()) {
        break;
      }
    }
  }

  static String justAfter(String behaviour) {
    return "just " + behaviour;
  }

  Optional<Trail.Move> last() {
    return moves.stream().findFirst();
  }

  /** What has been done to the row or item that an action is about. */
  Set<String> doneTo(Offer offer) {
    return doneBySubject.getOrDefault(offer.subject(), Set.of());
  }

  /**
   * The last two steps that an action may depend on, and how often the last was taken.
   *
   * @param next a behaviour to count as if it had just been done; empty for none
   */
  String courseOf(Habit habit, Set<String> enablers, String next) {
    List<String> course =
        Stream.concat(Stream.of(next), moves.stream().map(Trail.Move::behaviour))
            .filter(behaviour -> enablers.contains(behaviour) && !behaviour.equals(habit.behaviour))
            .toList();
    long run = course.stream().takeWhile(behaviour -> behaviour.equals(course.get(0))).count();
    boolean isAgain = enablers.contains(habit.behaviour) && done.contains(habit.behaviour);
    return "course "
        + isAgain
        + Math.min(run, LONGEST_RUN)
        + course.stream().distinct().limit(2).toList();
  }

  /** The row or item that some kinds of step were last about; empty if none. */
  String subjectOf(Predicate<String> behaviours) {
    return moves.stream()
        .filter(move -> behaviours.test(move.behaviour()))
        .map(move -> move.offer().subject())
        .filter(words -> !words.isEmpty())
        .findFirst()
        .orElse("");
  }
}
