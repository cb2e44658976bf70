package dev.holdfast.report.model;

import dev.holdfast.core.facts.Ids;
import dev.holdfast.core.facts.TestFacts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tests of all runs, by what they reach and expose. */
final class Evidence {
  private final Map<Long, List<Witness>> bySlot = new HashMap<>();
  private final Map<Long, List<Witness>> byGoal = new HashMap<>();
  private final Map<String, List<TestFacts.Call>> callsByMethod = new HashMap<>();

  /** A test, with the run that knows it. It speaks only for classes that are as they were then. */
  record Witness(TestFacts.Test test, TestFacts run, boolean failing, boolean exceptionFree) {
    String id() {
      return test.id();
    }

    Ids slots() {
      return test.slots();
    }
  }

  Evidence(Knowledge knowledge, TestFiles files) throws IOException {
    Verdicts check = knowledge.check();
    Set<String> failed = new HashSet<>();
    check
        .news()
        .forEach(result -> failed.add(result.id().replace('/', '#').replaceFirst("\\(.*", "")));
    for (TestFacts run : knowledge.runs) {
      Path testDirectory = knowledge.resolveStoredPath(run.testFolder());
      for (TestFacts.Test test : run.tests()) {
        if (files.hasUnchanged(testDirectory, test)) {
          Witness witness =
              new Witness(
                  test,
                  run,
                  check.time() > run.time() && failed.contains(test.id()),
                  files.isExceptionFree(test));
          test.slots().stream().forEach(id -> add(bySlot, id, witness));
          test.goals().stream().forEach(id -> add(byGoal, id, witness));
        }
      }
      run.calls().forEach(call -> add(callsByMethod, call.method(), call));
    }
    if (files.countEditedTests() > 0) {
      knowledge.warn(
          "Tests that were edited or disabled since they were written, and do not count: "
              + files.countEditedTests()
              + ". Run `holdfast check --trace` to see which lines they run.");
    }
  }

  List<Witness> reaching(long slot) {
    return bySlot.getOrDefault(slot, List.of());
  }

  List<Witness> exposing(long mutant) {
    return byGoal.getOrDefault(mutant, List.of());
  }

  List<TestFacts.Call> callsOf(String method) {
    return callsByMethod.getOrDefault(method, List.of());
  }

  private static <K, V> void add(Map<K, List<V>> lists, K key, V value) {
    lists.computeIfAbsent(key, none -> new ArrayList<>(2)).add(value);
  }
}
