package dev.holdfast.check.run;

import dev.holdfast.check.jvm.WorkerProcess;
import dev.holdfast.checkworker.protocol.Failure;
import dev.holdfast.checkworker.protocol.RunClass;
import dev.holdfast.checkworker.protocol.TestOutcome;
import dev.holdfast.core.project.TestFilter;
import dev.holdfast.core.project.TestRun;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the classes of one test run one after another, and replaces its JVM whenever that ends. */
final class Lane {
  private final TestJvm jvm;
  private final boolean isolated;
  private final Path log;
  private volatile @Nullable WorkerProcess worker;
  private volatile boolean abandoned;
  private int classesInJvm;

  /** An isolated lane loads the project anew for each class, so its JVM outlives edits. */
  Lane(TestJvm jvm, boolean isolated, int number) {
    this.jvm = jvm;
    this.isolated = isolated;
    int runIndex = jvm.module().listTestRuns().indexOf(jvm.run());
    String name = (isolated ? "warm-" : "tests-") + runIndex + "-" + number + ".log";
    log = jvm.build().testsOf(jvm.module()).folder().resolve(name);
  }

  /** Empty if the class has to run in a plain JVM instead, or if the run was abandoned. */
  Optional<ClassResult> run(TestClass testClass, Probing probing, Duration timeout)
      throws IOException {
    RunClass request = request(testClass, probing, timeout);
    List<TestOutcome> tests = new ArrayList<>();
    BitSet reached = new BitSet();
    for (boolean first = true; !abandoned; first = false) {
      RunClass.Done done = ask(request);
      if (done.escaped || done.cutShort) {
        close();
      }
      if (done.escaped || abandoned) {
        break;
      }
      tests.addAll(done.tests);
      Arrays.stream(done.reached).forEach(reached::set);
      boolean wasInATest =
          !done.tests.isEmpty() && !done.tests.get(done.tests.size() - 1).method.isEmpty();
      boolean goesOn =
          done.cutShort
              && wasInATest
              && request.finished.addAll(done.tests.stream().map(TestOutcome::key).toList());
      if (!goesOn) {
        if (!isolated && !tests.isEmpty() && ++classesInJvm == jvm.run().forkEvery()) {
          close();
        }
        if (!jvm.run().equals(jvm.module().tests())) {
          tests.forEach(test -> test.runName = jvm.run().name());
        }
        boolean fullyKnown = isolated && first && !done.cutShort && !done.readClassFiles;
        return Optional.of(
            new ClassResult(
                testClass,
                tests,
                reached,
                fullyKnown ? Optional.of(done.loaded) : Optional.empty()));
      }
    }
    return Optional.empty();
  }

  private RunClass request(TestClass testClass, Probing probing, Duration timeout) {
    TestRun tests = jvm.run();
    RunClass request = new RunClass();
    request.className = testClass.name();
    request.methods = testClass.methods();
    request.includeTags.addAll(tests.includeTags());
    request.excludeTags.addAll(tests.excludeTags());
    TestFilter filter = tests.filter();
    request.includedTests.addAll(filter.includedTests());
    request.excludedTests.addAll(filter.excludedTests());
    request.includeEngines.addAll(filter.includeEngines());
    request.excludeEngines.addAll(filter.excludeEngines());
    request.runsPlatform = filter.runsPlatform();
    request.runsJUnit4 = filter.runsJUnit4();
    jvm.build()
        .unitsOn(tests.classPath())
        .forEach(each -> request.folders.add(each.classFolder().toString()));
    request.isolated = isolated;
    request.probeCount = probing.count();
    request.traced = probing.tracesLines();
    request.timeoutMillis = timeout.toMillis();
    return request;
  }

  private RunClass.Done ask(RunClass request) throws IOException {
    WorkerProcess running = start();
    try {
      return running.ask(request, RunClass.Done.class);
    } catch (IOException ended) {
      TestOutcome crash = new TestOutcome(request.className, "", "(class)");
      crash.failure = new Failure();
      crash.failure.chain.add(
          new Failure.Thrown("", "the JVM " + running.lastWords(), new StackTraceElement[0]));
      RunClass.Done done = new RunClass.Done();
      done.tests.add(crash);
      done.cutShort = true;
      return done;
    }
  }

  WorkerProcess start() throws IOException {
    WorkerProcess running = worker;
    if (running == null) {
      running = new WorkerProcess(jvm.createLaunch(isolated, log));
      classesInJvm = 0;
      worker = running;
    }
    return running;
  }

  /** Ends the class that is running, from another thread. The lane is of no use afterwards. */
  void abandon() {
    abandoned = true;
    WorkerProcess running = worker;
    if (running != null) {
      running.kill();
    }
  }

  boolean isWornOut() {
    WorkerProcess running = worker;
    return running != null && running.isWornOut();
  }

  void close() {
    WorkerProcess running = worker;
    worker = null;
    if (running != null) {
      running.close();
    }
  }
}
