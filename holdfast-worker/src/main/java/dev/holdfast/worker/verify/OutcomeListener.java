package dev.holdfast.worker.verify;

import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Message;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Announces each test as a unit, and judges it by its result and by what the sandbox denied. */
final class OutcomeListener implements TestExecutionListener {
  static final long TIMEOUT_MILLIS = 20_000;

  private final Consumer<Message> controller;
  private final Consumer<Ran> outcomes;
  private final Map<String, Integer> denialsAtStart = new ConcurrentHashMap<>();
  private volatile @Nullable Throwable containerFailure;

  OutcomeListener(Consumer<Message> controller, Consumer<Ran> outcomes) {
    this.controller = controller;
    this.outcomes = outcomes;
  }

  /** The last failure of a class or an engine, whose tests then have no outcome. */
  @Nullable Throwable getContainerFailure() {
    return containerFailure;
  }

  @Override
  public void executionStarted(TestIdentifier identifier) {
    JUnitPlatform.getTestId(identifier.getSource())
        .ifPresent(
            test -> {
              controller.accept(new Message.Started(test, test, TIMEOUT_MILLIS));
              denialsAtStart.put(test, Guards.denials());
            });
  }

  @Override
  public void executionFinished(TestIdentifier identifier, TestExecutionResult result) {
    Optional<String> test = JUnitPlatform.getTestId(identifier.getSource());
    if (test.isPresent()) {
      outcomes.accept(judge(test.get(), result));
    } else {
      result.getThrowable().ifPresent(thrown -> containerFailure = thrown);
    }
  }

  private Ran judge(String test, TestExecutionResult result) {
    if (Guards.denials() != denialsAtStart.getOrDefault(test, 0)) {
      return new Ran(test, DropReason.TOUCHES_OUTSIDE, -1, Guards.lastDenial());
    }
    if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
      return new Ran(test, null, -1, "");
    }
    Throwable thrown = result.getThrowable().orElseGet(AssertionError::new);
    int line = -1;
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getClassName().equals(JUnitPlatform.getClassName(test))) {
        line = frame.getLineNumber();
      }
    }
    return new Ran(test, DropReason.UNSTABLE, line, thrown.toString());
  }
}
