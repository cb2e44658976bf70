package dev.holdfast.check.run;

import static java.util.Objects.requireNonNull;

import dev.holdfast.check.compile.Unit;
import dev.holdfast.checkworker.protocol.TestOutcome;
import dev.holdfast.core.facts.Ids;
import dev.holdfast.core.facts.TestTraces;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns the probes that tests reached into facts for the report. */
public final class Tracing {
  private final Probing probing;
  private final List<String> folders = new ArrayList<>();
  private final Map<String, Integer> classIndexes = new LinkedHashMap<>();

  /** Puts probes on every class of the program. */
  public Tracing(List<Unit> units, Probing probing) throws IOException {
    this.probing = probing;
    for (Unit unit : units) {
      if (!unit.holdsTests()) {
        probing.update(unit, unit.classes().keySet());
        folders.add(unit.classFolder().toString());
        unit.classes()
            .keySet()
            .forEach(name -> classIndexes.putIfAbsent(name, classIndexes.size()));
      }
    }
  }

  /**
   * @param time when the sources were read
   */
  public TestTraces tracesOf(List<ClassResult> results, long time) {
    List<TestTraces.Test> traces = new ArrayList<>();
    for (ClassResult result : results) {
      BitSet setUp = (BitSet) result.reached().clone();
      Map<String, BitSet> byMethod = new TreeMap<>();
      for (TestOutcome test : result.tests()) {
        BitSet reached = byMethod.computeIfAbsent(test.key(), none -> new BitSet());
        Arrays.stream(test.reached).forEach(reached::set);
        setUp.andNot(reached);
      }
      byMethod.put(result.testClass().name(), setUp);
      List<String> failed = result.failures().stream().map(TestOutcome::key).toList();
      byMethod.forEach(
          (id, reached) ->
              traces.add(new TestTraces.Test(id, failed.contains(id), places(reached))));
    }
    List<String> names =
        classIndexes.keySet().stream().map(name -> name.replace('/', '.')).toList();
    return new TestTraces(time, folders, names, traces);
  }

  private Ids places(BitSet probes) {
    return Ids.of(
        probes.stream()
            .mapToObj(probing::lineOf)
            .filter(line -> line != null && classIndexes.containsKey(line.className()))
            .mapToLong(
                line ->
                    TestTraces.place(
                        requireNonNull(classIndexes.get(line.className())), line.number())));
  }
}
