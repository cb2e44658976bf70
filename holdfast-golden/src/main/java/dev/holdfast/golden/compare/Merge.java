package dev.holdfast.golden.compare;

import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rewrites expected text so that it matches new output, keeping every wildcard that still fits. */
final class Merge {
  private static final Pattern WORD = Pattern.compile(Wildcards.IN_LINE.pattern() + "|\\w+|(?s:.)");

  /** How many lines ahead to look for the new form of a line with a wildcard. */
  private static final int REACH = 50;

  private final Wildcards wildcards;

  Merge(Wildcards wildcards) {
    this.wildcards = wildcards;
  }

  List<String> lines(List<String> expected, List<String> actual) {
    List<String> merged = new ArrayList<>();
    int kept = 0;
    for (AbstractDelta<String> change :
        Patches.between(expected, actual, this::stillHolds).getDeltas()) {
      merged.addAll(expected.subList(kept, change.getSource().getPosition()));
      merged.addAll(change(change.getSource().getLines(), change.getTarget().getLines()));
      kept = change.getSource().getPosition() + change.getSource().size();
    }
    merged.addAll(expected.subList(kept, expected.size()));
    return wildcards.matches(merged, actual)
        ? merged
        : actual.stream().map(Wildcards::escape).toList();
  }

  private boolean stillHolds(String expected, String actual) {
    return !expected.equals(Wildcards.ANY_LINES) && wildcards.lineMatches(expected, actual);
  }

  private List<String> change(List<String> old, List<String> actual) {
    int firstGap = old.indexOf(Wildcards.ANY_LINES);
    if (firstGap < 0) {
      return changedLines(old, actual);
    }
    // The lines on either side of the gap were there to be checked, so as many still are.
    List<String> after = old.subList(old.lastIndexOf(Wildcards.ANY_LINES) + 1, old.size());
    int head = Math.min(firstGap, actual.size());
    int tail = Math.max(head, actual.size() - after.size());
    List<String> merged = changedLines(old.subList(0, firstGap), actual.subList(0, head));
    merged.add(Wildcards.ANY_LINES);
    merged.addAll(changedLines(after, actual.subList(tail, actual.size())));
    return merged;
  }

  /** Carries the wildcards of each old line over to the new line that is most like it. */
  private List<String> changedLines(List<String> old, List<String> actual) {
    List<String> merged = new ArrayList<>(actual.stream().map(Wildcards::escape).toList());
    int free = 0;
    for (int i = 0; i < old.size(); i++) {
      if (!Wildcards.occurIn(old.get(i))) {
        continue;
      }
      List<String> oldWords = words(old.get(i));
      int best = -1;
      long bestScore = 0;
      for (int j = Math.max(free, i - REACH);
          j < Math.min(actual.size(), Math.max(free, i) + REACH);
          j++) {
        Set<String> actualWords = new HashSet<>(words(actual.get(j)));
        long score =
            2
                * oldWords.stream()
                    .filter(word -> !word.isBlank() && actualWords.contains(word))
                    .count();
        score += score > 0 && i == j ? 1 : 0;
        if (score > bestScore) {
          best = j;
          bestScore = score;
        }
      }
      if (best >= 0) {
        String line = String.join("", mergeWords(oldWords, words(actual.get(best))));
        if (wildcards.lineMatches(line, actual.get(best))) {
          merged.set(best, line);
          free = best + 1;
        }
      }
    }
    return merged;
  }

  private List<String> mergeWords(List<String> old, List<String> actual) {
    List<String> merged = new ArrayList<>();
    int kept = 0;
    for (AbstractDelta<String> change : Patches.between(old, actual, String::equals).getDeltas()) {
      merged.addAll(old.subList(kept, change.getSource().getPosition()));
      merged.addAll(changedWords(change.getSource().getLines(), change.getTarget().getLines()));
      kept = change.getSource().getPosition() + change.getSource().size();
    }
    merged.addAll(old.subList(kept, old.size()));
    return merged;
  }

  private List<String> changedWords(List<String> old, List<String> actual) {
    for (int at = 0; at < old.size(); at++) {
      int end = actual.size() - (old.size() - at - 1);
      if (Wildcards.occurIn(old.get(at))
          && at <= end
          && wildcards.lineMatches(old.get(at), String.join("", actual.subList(at, end)))) {
        return Stream.of(
                actual.subList(0, at), List.of(old.get(at)), actual.subList(end, actual.size()))
            .flatMap(List::stream)
            .toList();
      }
    }
    return actual;
  }

  private static List<String> words(String line) {
    return WORD.matcher(line).results().map(MatchResult::group).toList();
  }
}
