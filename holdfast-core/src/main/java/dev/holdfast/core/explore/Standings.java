package dev.holdfast.core.explore;

import dev.holdfast.core.Progress;
import dev.holdfast.core.pipeline.Summary;
import dev.holdfast.explore.search.Crash;
import dev.holdfast.explore.search.Standing;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Follows the workers' searches, for the progress line and the summary. */
final class Standings {
  private static final int MOST_REASONS = 12;

  private final Set<String> classNames;
  private final Progress progress;
  private final Map<String, Standing> best = new TreeMap<>();
  private final Map<String, Crash> crashes = new TreeMap<>();
  private final Set<Long> branches = new HashSet<>();
  private final Set<Long> mutants = new HashSet<>();

  Standings(Set<String> classNames, Progress progress) {
    this.classNames = classNames;
    this.progress = progress;
  }

  int classes() {
    return classNames.size();
  }

  Collection<Crash> crashes() {
    return crashes.values();
  }

  void take(Message message) {
    if (message instanceof Crash crash) {
      crashes.merge(
          crash.message, crash, (one, other) -> length(one) <= length(other) ? one : other);
    } else if (message instanceof Standing standing) {
      Arrays.stream(standing.branchIds).forEach(branches::add);
      Arrays.stream(standing.mutantIds).forEach(mutants::add);
      best.merge(
          standing.className, standing, (old, fresh) -> fresh.runs >= old.runs ? fresh : old);
      progress.show(
          "Branches %d/%d, mutants %d/%d, findings %d: %s"
              .formatted(
                  sum(each -> each.branchesReached),
                  branches.size(),
                  sum(each -> each.mutantsExposed),
                  mutants.size(),
                  crashes.size(),
                  standing.className.replaceFirst(".*\\.", "")));
    }
  }

  Map<String, Long> counts(int unchanged) {
    return Map.of(
        "classes", (long) classes(), "unchanged", (long) unchanged, "runs", sum(each -> each.runs));
  }

  void addTo(Summary summary, int unchanged) {
    summary.outOf(branches, mutants);
    if (unchanged > 0) {
      summary.note(
          "Unchanged, and not searched again: %d of %d classes. For more, give a longer --budget or another --seed."
              .formatted(unchanged, classes()));
    }
    List<String> reasons = new ArrayList<>();
    for (String name : classNames) {
      String obstacle = getObstacle(name);
      if (!obstacle.isEmpty()) {
        reasons.add("No tests for " + name + ": " + obstacle.replaceAll("\\p{Cc}", "?") + ".");
      }
    }
    reasons.forEach(summary::note);
    for (Standing standing : best.values()) {
      standing.denials.forEach(
          (method, denial) -> summary.drop(DropReason.TOUCHES_OUTSIDE, method, denial));
    }
    List<String> missing =
        best.values().stream()
            .flatMap(each -> each.missingClasses.stream())
            .distinct()
            .sorted()
            .toList();
    if (!missing.isEmpty()) {
      summary.note(
          "Some code needs classes that are missing: "
              + String.join(", ", missing.subList(0, Math.min(missing.size(), MOST_REASONS)))
              + ". Add their jars to --class-path.");
    }
  }

  /** Whether any class had something to test. */
  boolean hasTestableClass() {
    return sum(each -> each.drafts) > 0
        || classNames.stream().anyMatch(name -> !getObstacle(name).isEmpty());
  }

  private String getObstacle(String className) {
    Standing standing = best.get(className);
    return standing == null ? "the budget ran out before its turn" : standing.obstacle;
  }

  private long sum(ToLongFunction<Standing> figure) {
    return best.values().stream().mapToLong(figure).sum();
  }

  private static int length(Crash crash) {
    return crash.reproduction.statements.stream()
        .mapToInt(statement -> statement.text.length())
        .sum();
  }
}
