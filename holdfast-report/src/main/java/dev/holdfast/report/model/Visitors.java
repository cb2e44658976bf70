package dev.holdfast.report.model;

import dev.holdfast.core.facts.TestTraces;
import dev.holdfast.core.facts.WalkTrace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The traced tests and walks, by the lines that they ran. No mutant was tried against these. */
final class Visitors {
  private final List<WalkTrace> walks;
  private final long tracedAt;
  private final Map<String, Integer> classIndexes = new HashMap<>();
  private final Map<Long, List<FileReport.Test>> testsByPlace = new HashMap<>();

  Visitors(Knowledge knowledge) {
    walks = knowledge.walkTraces;
    TestTraces traces = knowledge.testTraces;
    tracedAt = traces.time();
    traces.classNames().forEach(name -> classIndexes.put(name, classIndexes.size()));
    for (TestTraces.Test trace : traces.tests()) {
      FileReport.Test test = new FileReport.Test(trace.id(), 0, trace.failed());
      trace.places().stream()
          .forEach(
              place -> testsByPlace.computeIfAbsent(place, none -> new ArrayList<>(2)).add(test));
    }
  }

  boolean knows(String className) {
    return classIndexes.containsKey(className)
        || walks.stream().anyMatch(walk -> walk.checksums().containsKey(className));
  }

  /** Whether the tests were traced on this class as its source has been since then. */
  boolean traced(String className, long edited) {
    return classIndexes.containsKey(className) && edited <= tracedAt;
  }

  List<FileReport.Test> testsAt(String className, int line) {
    long place = TestTraces.place(classIndexes.getOrDefault(className, -1), line);
    return testsByPlace.getOrDefault(place, List.of());
  }

  /** The walks that saw the class as it is now. */
  List<WalkTrace> walksOf(String className, Long checksum) {
    return walks.stream().filter(walk -> checksum.equals(walk.checksums().get(className))).toList();
  }
}
