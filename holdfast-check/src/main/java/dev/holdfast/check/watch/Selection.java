package dev.holdfast.check.watch;

import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.ClassCode;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.check.run.ClassResult;
import dev.holdfast.check.run.Probing;
import dev.holdfast.check.run.TestClass;
import dev.holdfast.check.tell.OutdatedTests;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows which test classes have passed on the code as it is now. A pass stands until a method that
 * the class ran changes, or anything but a method's body in a class that it looked for.
 */
final class Selection {
  private record Pass(BitSet reached, Set<String> loaded, boolean hasTests) {}

  private record Place(Unit unit, String name) {}

  private final Probing probing;
  private final Map<TestClass, Pass> passes = new HashMap<>();
  private final Set<TestClass> failed = new HashSet<>();
  private final Map<TestClass, Long> nanos = new HashMap<>();
  private final BitSet escaping = new BitSet();
  private Map<Place, ClassCode> code = Map.of();

  Selection(Probing probing) {
    this.probing = probing;
  }

  void forgetPasses() {
    passes.clear();
  }

  /** Drops the passes that the build's latest changes put in doubt. */
  void update(Build build) throws IOException {
    Map<Place, ClassCode> now = new HashMap<>();
    BitSet changedMethods = new BitSet();
    Set<String> reshaped = new HashSet<>();
    for (Unit unit : build.units()) {
      probing.update(unit, unit.classes().keySet());
      for (String name : unit.classes().keySet()) {
        Place place = new Place(unit, name);
        ClassCode after = unit.code(name);
        ClassCode before = code.get(place);
        now.put(place, after);
        if (before != after) {
          compare(name, before, after, changedMethods, reshaped);
        }
      }
    }
    code.keySet().stream()
        .filter(place -> !now.containsKey(place))
        .forEach(gone -> reshaped.add(gone.name()));
    code = now;
    passes
        .values()
        .removeIf(
            pass ->
                pass.reached().intersects(changedMethods)
                    || !Collections.disjoint(pass.loaded(), reshaped));
  }

  private void compare(
      String name,
      @Nullable ClassCode before,
      ClassCode after,
      BitSet changedMethods,
      Set<String> reshaped) {
    if (before == null || before.shape() != after.shape() || probing.skipped(name)) {
      reshaped.add(name);
    }
    after
        .methods()
        .forEach(
            (method, body) -> {
              int probe = probing.number(name, method);
              if (body.escapes()) {
                escaping.set(probe);
              }
              if (after.differsIn(method, before)) {
                changedMethods.set(probe);
              }
            });
  }

  /** Those with no standing pass: the last failures first, then the quickest. */
  List<TestClass> toRun(List<TestClass> all) {
    passes.keySet().retainAll(new HashSet<>(all));
    return all.stream()
        .filter(each -> !passes.containsKey(each))
        .sorted(
            Comparator.comparing((TestClass each) -> !failed.contains(each))
                .thenComparing(each -> nanos.getOrDefault(each, 0L)))
        .toList();
  }

  void learn(ClassResult result) {
    TestClass testClass = result.testClass();
    nanos.put(testClass, result.tests().stream().mapToLong(test -> test.nanos).sum());
    if (!result.failures().isEmpty()
        || result.tests().stream().anyMatch(OutdatedTests::isOutdated)) {
      failed.add(testClass);
      return;
    }
    failed.remove(testClass);
    if (!result.reached().intersects(escaping)) {
      result
          .loaded()
          .ifPresent(
              loaded ->
                  passes.put(
                      testClass, new Pass(result.reached(), loaded, !result.tests().isEmpty())));
    }
  }

  /** How many classes with tests have a pass that stands. */
  long standing() {
    return passes.values().stream().filter(Pass::hasTests).count();
  }
}
