package dev.holdfast.report.model;

import dev.holdfast.core.facts.Ids;
import dev.holdfast.core.facts.TestFacts;
import dev.holdfast.core.facts.WalkTrace;
import dev.holdfast.report.code.ClassCode;
import dev.holdfast.report.code.Stretch;
import dev.holdfast.report.model.Evidence.Witness;
import dev.holdfast.worker.mutate.Mutant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Gives each line of one source file the state that the evidence supports. */
final class LineJudge {
  private static final int MOST_TESTS = 10;

  private final Evidence evidence;
  private final String testPrefix;
  private final SortedMap<Integer, Tally> tallies = new TreeMap<>();

  /** A file in which no test exposes a mutant was most likely never tried with them. */
  private boolean wasMutated;

  private static final class Tally {
    final int method;
    final Map<String, Witness> tests = new HashMap<>();
    final Map<String, Integer> catches = new HashMap<>();
    final List<Mutant> survivors = new ArrayList<>();
    final Map<String, FileReport.Test> otherTests = new HashMap<>();
    final Set<String> walks = new TreeSet<>();
    int caught;
    boolean isTraced;
    boolean wasRecorded;
    boolean mayHaveRun;
    boolean isStale;

    Tally(int method) {
      this.method = method;
    }
  }

  LineJudge(Evidence evidence, String sourcePath) {
    this.evidence = evidence;
    testPrefix = sourcePath.replaceFirst("\\.\\w+$", "").replace('/', '.');
  }

  /**
   * @param current the runs that saw the method's class as it is now
   */
  void add(ClassCode.Method method, int index, List<TestFacts> current) {
    method.lines().forEach(line -> tallies.putIfAbsent(line, new Tally(index)));
    for (Stretch stretch : method.stretches()) {
      stretch.lines().forEach(line -> at(line).isTraced |= !method.isInitializer());
      for (Witness witness : evidence.reaching(stretch.slot())) {
        if (isAmong(witness.run(), current)) {
          findLinesRun(method, stretch, witness.slots(), witness.exceptionFree())
              .forEach(line -> at(line).tests.put(witness.id(), witness));
        }
      }
      for (TestFacts run : current) {
        if (run.reachedByProgram().contains(stretch.slot())) {
          findLinesRun(method, stretch, run.reachedByProgram(), false)
              .forEach(line -> at(line).wasRecorded = true);
        }
      }
    }
    method.mutants().forEach(mutant -> add(mutant, method, current));
  }

  void addWalks(ClassCode.Method method, List<WalkTrace> walks) {
    for (WalkTrace walk : walks) {
      method.stretches().stream()
          .filter(stretch -> walk.slots().contains(stretch.slot()))
          .flatMap(stretch -> findLinesRun(method, stretch, walk.slots(), false).stream())
          .forEach(line -> at(line).walks.add(walk.name()));
    }
  }

  /** Marks the lines that an exception may have skipped, and returns the others. */
  private Set<Integer> findLinesRun(
      ClassCode.Method method, Stretch stretch, Ids reached, boolean isExceptionFree) {
    Set<Integer> possible = stretch.linesRun(reached);
    if (isExceptionFree) {
      return possible;
    }
    possible.forEach(line -> at(line).mayHaveRun = true);
    return stretch.findCertainLines(reached, method.stretches());
  }

  void addTracedTests(ClassCode.Method method, IntFunction<List<FileReport.Test>> testsAt) {
    for (int line : method.lines()) {
      Tally tally = at(line);
      tally.isTraced |= line > 0;
      testsAt.apply(line).forEach(test -> tally.otherTests.put(test.id(), test));
    }
  }

  /** Branches may have moved, so all that is still known is which tests entered the method. */
  void addStale(ClassCode.Method method, int index) {
    for (int line : method.lines()) {
      Tally tally = tallies.computeIfAbsent(line, none -> new Tally(index));
      tally.isStale = true;
      evidence.reaching(method.entry()).forEach(witness -> tally.tests.put(witness.id(), witness));
    }
  }

  List<FileReport.Line> lines() {
    List<FileReport.Line> lines = new ArrayList<>();
    tallies.forEach(
        (number, tally) -> {
          tally.otherTests.keySet().removeAll(tally.tests.keySet());
          boolean showsSurvivors = wasMutated && !tally.isStale && !tally.tests.isEmpty();
          List<String> survivors =
              showsSurvivors
                  ? tally.survivors.stream().map(LineJudge::describe).toList()
                  : List.of();
          lines.add(
              new FileReport.Line(
                  number,
                  tally.method,
                  stateOf(tally),
                  firstTests(tally),
                  tally.tests.size(),
                  first(tally.otherTests.values().stream()),
                  tally.otherTests.size(),
                  List.copyOf(tally.walks),
                  tally.caught,
                  survivors));
        });
    return lines;
  }

  private void add(Mutant mutant, ClassCode.Method method, List<TestFacts> current) {
    Tally tally = at(method.lines().contains(mutant.line) ? mutant.line : method.lines().first());
    Map<String, Witness> catchers = new HashMap<>();
    for (Witness witness : evidence.exposing(mutant.stableId)) {
      if (isAmong(witness.run(), current)) {
        wasMutated = true;
        tally.tests.put(witness.id(), witness);
        if (!witness.failing()) {
          catchers.put(witness.id(), witness);
        }
      }
    }
    catchers.keySet().forEach(id -> tally.catches.merge(id, 1, Integer::sum));
    if (catchers.isEmpty()) {
      tally.survivors.add(mutant);
    } else {
      tally.caught++;
    }
  }

  private LineState stateOf(Tally tally) {
    if (tally.isStale) {
      return LineState.STALE;
    } else if (tally.caught > 0) {
      return tally.survivors.isEmpty() ? LineState.PINNED : LineState.PARTLY;
    } else if (!tally.tests.isEmpty()) {
      boolean isAsserted =
          tally.tests.values().stream().anyMatch(each -> !each.test().weak() && !each.failing());
      return isAsserted && (tally.survivors.isEmpty() || !wasMutated)
          ? LineState.TESTED
          : LineState.UNASSERTED;
    } else if (!tally.otherTests.isEmpty()) {
      return LineState.UNASSERTED;
    } else if (!tally.isTraced) {
      return LineState.UNTRACED;
    } else if (tally.wasRecorded || !tally.walks.isEmpty()) {
      return LineState.RECORDED;
    }
    return tally.mayHaveRun ? LineState.UNTRACED : LineState.UNREACHED;
  }

  private List<FileReport.Test> firstTests(Tally tally) {
    return first(
        tally.tests.values().stream()
            .map(
                each ->
                    new FileReport.Test(
                        each.id(), tally.catches.getOrDefault(each.id(), 0), each.failing())));
  }

  private List<FileReport.Test> first(Stream<FileReport.Test> tests) {
    return tests
        .sorted(
            Comparator.<FileReport.Test, Boolean>comparing(test -> !test.failing())
                .thenComparingInt(test -> -test.catches())
                .thenComparing(test -> !test.id().startsWith(testPrefix))
                .thenComparing(FileReport.Test::id))
        .limit(MOST_TESTS)
        .toList();
  }

  private Tally at(int line) {
    return Objects.requireNonNull(tallies.get(line));
  }

  /** By identity: comparing two runs would compare all their tests. */
  private static boolean isAmong(TestFacts run, List<TestFacts> runs) {
    return runs.stream().anyMatch(each -> each == run);
  }

  private static String describe(Mutant mutant) {
    return switch (mutant.kind) {
      case NEGATED_CONDITION -> "a condition is negated";
      case MOVED_BOUNDARY -> "a boundary is moved, as from < to <=";
      case FIXED_CONDITION -> "a condition always goes one way";
      case OTHER_OPERATOR -> "an operator is replaced";
      case OTHER_CONSTANT -> "a constant is changed";
      case OTHER_RESULT -> "the result is replaced";
      case SKIPPED_CALL -> "a call is left out";
      case SKIPPED_ASSIGNMENT -> "an assignment is left out";
    };
  }
}
