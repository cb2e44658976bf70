package dev.holdfast.core.verify;

import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.workers.UnitFailed;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.verify.Disturbance;
import dev.holdfast.worker.verify.Ran;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** Counts the runs of tests. Only a test that passed every planned run has no failure. */
final class Tally {
  /** The choice between two failures of a test must not depend on which JVM was quicker. */
  private static final BinaryOperator<Failure> EARLIER =
      BinaryOperator.minBy(
          Comparator.comparingInt(Failure::statement)
              .thenComparing(Failure::reason)
              .thenComparing(Failure::isOnlyInVariedJvm));

  private final Map<String, TestSource.Test> tests;
  private final Map<String, Integer> runsLeft = new HashMap<>();
  private final Map<String, Failure> failures = new TreeMap<>();
  private final List<Disturbance> disturbances = new ArrayList<>();
  private int planned;
  private int done;

  Tally(Map<String, TestSource.Test> tests) {
    this.tests = tests;
  }

  void expect(List<String> runs) {
    runs.forEach(test -> runsLeft.merge(test, 1, Integer::sum));
    planned += runs.size();
  }

  void add(Ran ran, boolean isInVariedJvm) {
    done++;
    runsLeft.merge(ran.test, -1, Integer::sum);
    if (ran.failure != null) {
      TestSource.Test test = Objects.requireNonNull(tests.get(ran.test), ran.test);
      Failure failure =
          new Failure(
              test.candidate(), test.statementAt(ran.line), ran.failure, ran.detail, isInVariedJvm);
      failures.merge(ran.test, failure, EARLIER);
    }
  }

  void add(UnitFailed lost) {
    // The build's run has other units too, such as the tests that a file had already.
    if (tests.containsKey(lost.started().unit)) {
      fail(lost.started().unit, Failure.reasonFor(lost), lost.detail());
    }
  }

  void add(Disturbance disturbance) {
    disturbances.add(disturbance);
  }

  int percent() {
    return Math.min(100, 100 * done / planned);
  }

  List<Failure> failures() {
    // A test that also fails elsewhere is no witness.
    disturbances.stream()
        .filter(each -> !failures.containsKey(each.failed))
        .sorted(Comparator.comparing(each -> each.failed))
        .toList()
        .forEach(
            each ->
                fail(each.first, DropReason.UNSTABLE, "Run first, it fails " + each.failed + "."));
    runsLeft.forEach(
        (test, left) -> {
          if (left > 0 && !failures.containsKey(test)) {
            fail(test, DropReason.OUT_OF_TIME, "Its test was not run in every way.");
          }
        });
    return List.copyOf(failures.values());
  }

  private void fail(String id, DropReason reason, String detail) {
    TestSource.Test test = Objects.requireNonNull(tests.get(id), id);
    failures.merge(id, new Failure(test.candidate(), -1, reason, detail), EARLIER);
  }
}
