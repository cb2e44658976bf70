package dev.holdfast.check.watch;

import dev.holdfast.check.compile.Build;
import dev.holdfast.check.run.ClassResult;
import dev.holdfast.check.run.Probing;
import dev.holdfast.check.run.Runner;
import dev.holdfast.check.run.TestClass;
import dev.holdfast.check.tell.Teller;
import dev.holdfast.checkworker.protocol.TestOutcome;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Runs one build's test classes in warm JVMs, and in plain ones those that cannot stand it: the
 * ones whose classes a library loads by itself, or that fail only when warm.
 */
final class WarmTests implements AutoCloseable {
  private final Build build;
  private final Probing probing;
  private final Selection selection;
  private final Runner warm;
  private final Runner plain;
  private final Set<TestClass> needPlainJvm = new HashSet<>();
  private final Set<TestClass> failEitherWay = new HashSet<>();
  private long surroundings;

  WarmTests(Build build, Runner.Limits limits) throws IOException {
    this.build = build;
    probing = new Probing(build.units(), Probing.Extra.NONE);
    selection = new Selection(probing);
    warm = Runner.warm(build, probing, limits);
    plain = Runner.plain(build, probing, limits);
  }

  Build build() {
    return build;
  }

  Probing probing() {
    return probing;
  }

  Selection selection() {
    return selection;
  }

  /** Any test may read a file, and any library may have kept what it read. */
  void doubtEverything() {
    build.doubtOtherFiles();
    startOver();
  }

  private void startOver() {
    selection.forgetPasses();
    warm.close();
  }

  /** Takes in what the build has just compiled. */
  void update() throws IOException {
    if (surroundings != build.surroundings()) {
      surroundings = build.surroundings();
      startOver();
    }
    selection.update(build);
  }

  List<ClassResult> run(
      List<TestClass> classes,
      Teller teller,
      BooleanSupplier superseded,
      Consumer<ClassResult> listener)
      throws IOException {
    Map<TestClass, ClassResult> results = new LinkedHashMap<>();
    List<TestClass> willing =
        classes.stream().filter(each -> !needPlainJvm.contains(each)).toList();
    warm.run(willing, superseded, listener)
        .forEach(result -> results.put(result.testClass(), result));
    Set<TestClass> ranWarm = Set.copyOf(results.keySet());
    results.values().removeIf(result -> needsSecondOpinion(result, teller));
    List<TestClass> rest = classes.stream().filter(each -> !results.containsKey(each)).toList();
    for (ClassResult result : plain.run(rest, superseded, unused -> {})) {
      TestClass testClass = result.testClass();
      results.put(testClass, result);
      (ranWarm.contains(testClass) && !result.failures().isEmpty() ? failEitherWay : needPlainJvm)
          .add(testClass);
    }
    for (ClassResult result : results.values()) {
      selection.learn(result);
      if (result.failures().isEmpty()) {
        failEitherWay.remove(result.testClass());
      }
    }
    return List.copyOf(results.values());
  }

  /** A failure that no edit explains may be the warm JVM's doing. */
  private boolean needsSecondOpinion(ClassResult result, Teller teller) {
    return !failEitherWay.contains(result.testClass())
        && !teller.reachedAChange(result)
        && result.failures().stream().anyMatch(WarmTests::threw);
  }

  private static boolean threw(TestOutcome test) {
    return test.failure != null && !test.failure.chain.get(0).type.isEmpty();
  }

  void rest() throws IOException {
    warm.rest();
  }

  @Override
  public void close() {
    warm.close();
  }
}
