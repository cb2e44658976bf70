package dev.holdfast.suite;

import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes runners, and keeps each thread's current one. */
public final class Runners {
  private static final ThreadLocal<@Nullable Runner> CURRENT = new ThreadLocal<>();
  private static volatile Supplier<Runner> factory = Runners::simple;

  private Runners() {}

  /** A runner that keeps counts and properties, and prints nothing. */
  public static Runner silent() {
    return new Runner();
  }

  /** A runner that prints failures, unexpected passes and a summary to standard output. */
  public static Runner simple() {
    Runner runner = silent();
    runner
        .callbacks()
        .onTestBegin(SimpleCallbacks::testBegin)
        .onTestEnd(SimpleCallbacks::testEnd)
        .onGroupBegin(SimpleCallbacks::groupBegin)
        .onGroupEnd(SimpleCallbacks::groupEnd)
        .onGroupSkipped(SimpleCallbacks::groupSkipped)
        .onBadCount(SimpleCallbacks::badCount)
        .onBadEndName(SimpleCallbacks::badEndName)
        .onFinish(SimpleCallbacks::finish);
    return runner;
  }

  /** A runner that adds each result to a report. The caller adds its problems, and finishes it. */
  public static Runner reportingTo(Report report) {
    Runner runner = silent();
    AtomicLong started = new AtomicLong();
    runner
        .callbacks()
        .onTestBegin(r -> started.set(System.nanoTime()))
        .onTestEnd(
            r ->
                report.add(
                    r.result().withTime(Duration.ofNanos(System.nanoTime() - started.get()))))
        .onGroupSkipped((r, name) -> report.add(Result.of(r.path(), name, Verdict.SKIP)));
    return runner;
  }

  /** A runner from the factory. */
  public static Runner create() {
    return factory.get();
  }

  public static Supplier<Runner> factory() {
    return factory;
  }

  /** Replaces the factory, for all threads. */
  public static void setFactory(Supplier<Runner> replacement) {
    factory = replacement;
  }

  public static Optional<Runner> current() {
    return Optional.ofNullable(CURRENT.get());
  }

  /** The current runner, or a {@link UsageError}. */
  public static Runner require() {
    return current()
        .orElseThrow(
            () ->
                new UsageError(
                    "This thread has no runner. Call this inside group(), begin() or withRunner()."));
  }

  public static void setCurrent(@Nullable Runner runner) {
    CURRENT.set(runner);
  }

  public static <E extends Throwable> void withRunner(Runner runner, Body<E> body) throws E {
    Runner previous = CURRENT.get();
    setCurrent(runner);
    try {
      body.run();
    } finally {
      setCurrent(previous);
    }
  }
}
