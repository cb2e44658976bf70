package dev.holdfast.checkworker;

import dev.holdfast.checkworker.protocol.Failure;
import dev.holdfast.checkworker.protocol.RunClass;
import dev.holdfast.checkworker.protocol.TestOutcome;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Collects the outcomes of one test class, whichever framework runs it. */
final class ClassRun {
  /** Starting JUnit is no test's fault, however short a test's own time is. */
  private static final long LEAST_SET_UP_MILLIS = 60_000;

  private static final class Started {
    final long nanos = System.nanoTime();
    final int period = Probes.startPeriod();
    final Thread thread = Thread.currentThread();
  }

  private final RunClass request;
  private final Output output;
  private final @Nullable ProjectLoader loader;
  private final RunClass.Done done = new RunClass.Done();
  private final Started whole = new Started();
  private final Map<TestOutcome, Started> running = new LinkedHashMap<>();
  private long lastSignOfLife = System.nanoTime();

  ClassRun(RunClass request, Output output, @Nullable ProjectLoader loader) {
    this.request = request;
    this.output = output;
    this.loader = loader;
    output.clear();
  }

  boolean wants(String className, String method) {
    String name = className.replace('.', '/') + "#" + method;
    return method.matches(request.methods)
        && !request.finished.contains(className + "#" + method)
        && (request.includedTests.isEmpty()
            || request.includedTests.stream().anyMatch(name::matches))
        && request.excludedTests.stream().noneMatch(name::matches);
  }

  synchronized void start(TestOutcome test) {
    output.clear();
    running.put(test, new Started());
    lastSignOfLife = System.nanoTime();
  }

  synchronized void skip(TestOutcome test, String reason) {
    test.skipped = reason;
    end(test);
  }

  /** Only a test's first failure is kept. */
  synchronized void fail(TestOutcome test, Throwable thrown) {
    if (test.failure == null) {
      blame(test, Failures.of(thrown));
    }
  }

  synchronized void end(TestOutcome test) {
    lastSignOfLife = System.nanoTime();
    Started started = running.remove(test);
    test.nanos = started == null ? 0 : lastSignOfLife - started.nanos;
    if (request.traced && started != null) {
      test.reached = Probes.reachedSince(started.period);
    }
    done.tests.add(test);
  }

  synchronized void failOutsideTests(Throwable thrown) {
    TestOutcome setUp = outsideTests();
    fail(setUp, thrown);
    end(setUp);
  }

  synchronized void cutShort(String message, StackTraceElement[] frames) {
    done.cutShort = true;
    if (running.isEmpty()) {
      running.put(outsideTests(), whole);
    }
    for (TestOutcome test : running.keySet().toArray(new TestOutcome[0])) {
      Failure failure = new Failure();
      failure.chain.add(new Failure.Thrown("", message, frames));
      blame(test, failure);
      end(test);
    }
  }

  private TestOutcome outsideTests() {
    return new TestOutcome(request.className, "", "(class)");
  }

  private void blame(TestOutcome test, Failure failure) {
    failure.output = output.text();
    failure.reached = Probes.reachedSince(running.getOrDefault(test, whole).period);
    test.failure = failure;
  }

  synchronized boolean foundTests() {
    return !done.tests.isEmpty();
  }

  synchronized boolean isOverdue() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastSignOfLife) > limitMillis();
  }

  private long limitMillis() {
    return running.isEmpty()
        ? Math.max(request.timeoutMillis, LEAST_SET_UP_MILLIS)
        : request.timeoutMillis;
  }

  synchronized String overdueMessage() {
    String seconds = BigDecimal.valueOf(limitMillis(), 3).stripTrailingZeros().toPlainString();
    return "did not end within " + seconds + " s (--timeout)";
  }

  synchronized Thread thread() {
    return running.isEmpty() ? whole.thread : running.values().iterator().next().thread;
  }

  synchronized RunClass.Done finish() {
    done.reached = Probes.reachedSince(whole.period);
    if (loader != null) {
      done.loaded.addAll(loader.asked);
      done.readClassFiles = loader.readClassFiles;
      done.escaped = ProbeAgent.escaped;
    }
    return done;
  }
}
