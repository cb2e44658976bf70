package dev.holdfast.suite.launch;

import dev.holdfast.suite.Runner;
import dev.holdfast.suite.Runners;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Summary;
import dev.holdfast.suite.report.Verdict;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Turns the callbacks of one suite's runner into JUnit Platform events. */
final class PlatformRun {
  private final TestDescriptor suite;
  private final EngineExecutionListener listener;
  private final Deque<TestDescriptor> open = new ArrayDeque<>();
  private final Set<String> usedIds = new HashSet<>();
  private int registered;
  private boolean failureShown;

  PlatformRun(TestDescriptor suite, EngineExecutionListener listener) {
    this.suite = suite;
    this.listener = listener;
  }

  void run(Class<?> type) {
    Runner runner = Runners.silent();
    runner
        .callbacks()
        .onGroupBegin((r, name, count) -> start(register(r, name, TestDescriptor.Type.CONTAINER)))
        .onGroupEnd(r -> finish(TestExecutionResult.successful()))
        .onGroupSkipped(
            (r, name) ->
                listener.executionSkipped(
                    register(r, name, TestDescriptor.Type.TEST), "group skipped"))
        .onTestBegin(r -> start(register(r, r.name(), TestDescriptor.Type.TEST)))
        .onTestEnd(r -> finish(outcome(r)));
    start(suite);
    Optional<Throwable> thrown = SuiteClasses.run(type, runner);
    while (open.size() > 1) {
      finish(TestExecutionResult.aborted(new TestAbortedException("never ended")));
    }
    if (thrown.isPresent()) {
      finish(TestExecutionResult.failed(thrown.get()));
    } else if (!runner.problems().isEmpty()) {
      finish(
          TestExecutionResult.failed(
              new AssertionFailedError(String.join("\n", runner.problems()))));
    } else if (!runner.succeeded() && !failureShown) {
      // The suite replaced the callbacks above.
      finish(
          TestExecutionResult.failed(new AssertionFailedError(Summary.describe(runner::count, 0))));
    } else {
      finish(TestExecutionResult.successful());
    }
  }

  private TestExecutionResult outcome(Runner runner) {
    Result result = runner.result();
    String words =
        (result.verdict().phrase() + " " + result.message() + "\n" + result.detail()).trim();
    if (result.verdict().failsRun()) {
      failureShown = true;
      return TestExecutionResult.failed(new AssertionFailedError(words));
    }
    return result.verdict() == Verdict.PASS
        ? TestExecutionResult.successful()
        : TestExecutionResult.aborted(new TestAbortedException(words));
  }

  private TestDescriptor register(Runner runner, String name, TestDescriptor.Type type) {
    TestDescriptor parent = open.getFirst();
    String label = name.trim().isEmpty() ? "#" + (parent.getChildren().size() + 1) : name;
    // Surefire names a test by its method, and takes two of one name for reruns of one.
    String path =
        Result.of(type.isTest() ? runner.path() : Collections.emptyList(), label, Verdict.PASS)
            .id();
    String id = usedIds.add(path) ? path : path + " #" + registered;
    TestDescriptor child =
        new AbstractTestDescriptor(
            parent.getUniqueId().append("child", String.valueOf(++registered)),
            label,
            type.isTest() ? MethodSource.from(suite.getLegacyReportingName(), id) : null) {
          @Override
          public Type getType() {
            return type;
          }

          @Override
          public String getLegacyReportingName() {
            return id;
          }
        };
    parent.addChild(child);
    listener.dynamicTestRegistered(child);
    return child;
  }

  private void start(TestDescriptor descriptor) {
    open.push(descriptor);
    listener.executionStarted(descriptor);
  }

  private void finish(TestExecutionResult result) {
    listener.executionFinished(open.pop(), result);
  }
}
