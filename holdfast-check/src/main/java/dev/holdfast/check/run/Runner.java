package dev.holdfast.check.run;

import dev.holdfast.check.compile.Build;
import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.TestRun;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Hands test classes to the lanes of each test run that includes them, a run at a time. */
public final class Runner implements AutoCloseable {
  private static final long LOOK_MILLIS = 20;

  /** How long a superseded class may go on, in looks. Ending it sooner would cost a warm JVM. */
  private static final int GRACE = 25;

  /** How many JVMs run a module's tests at once, and how long one test may take. */
  public record Limits(int jobs, Duration timeout) {}

  private final Build build;
  private final Probing probing;
  private final Limits limits;
  private final boolean isolated;
  private final Map<TestJvm, List<Lane>> lanes = new ConcurrentHashMap<>();

  private Runner(Build build, Probing probing, Limits limits, boolean isolated) {
    this.build = build;
    this.probing = probing;
    this.limits = limits;
    this.isolated = isolated;
  }

  /** Runs tests as their build would: in a new JVM, with a plain class path. */
  public static Runner plain(Build build, Probing probing, Limits limits) {
    return new Runner(build, probing, limits, false);
  }

  /** Keeps its JVMs. It gives no result for a class that turns out to need a plain one. */
  public static Runner warm(Build build, Probing probing, Limits limits) {
    return new Runner(build, probing, limits, true);
  }

  /**
   * Runs the classes, until the run is superseded: a plain runner in the build's order, a warm one
   * in the given order. The results are in the given order. The listener hears of each, once all
   * the test runs that include it are done with it.
   */
  public List<ClassResult> run(
      List<TestClass> classes, BooleanSupplier superseded, Consumer<ClassResult> listener)
      throws IOException {
    Map<TestJvm, List<TestClass>> classesByRun = new LinkedHashMap<>();
    Map<TestClass, Integer> pendingRunCounts = new HashMap<>();
    for (BuildModule module :
        classes.stream().map(each -> each.unit().module()).distinct().toList()) {
      for (TestRun run : module.listTestRuns()) {
        List<TestClass> included = TestClass.selectFor(run, build, classes);
        classesByRun.put(
            new TestJvm(build, module, run),
            isolated ? included : ClassOrdering.sort(included, run.classOrder()));
        included.forEach(each -> pendingRunCounts.merge(each, 1, Integer::sum));
      }
    }
    List<ClassResult> results = new ArrayList<>();
    Map<TestClass, ClassResult> partialResults = new HashMap<>();
    Consumer<ClassResult> collector =
        result -> {
          ClassResult merged = partialResults.merge(result.testClass(), result, ClassResult::merge);
          if (pendingRunCounts.merge(result.testClass(), -1, Integer::sum) == 0) {
            listener.accept(merged);
            results.add(merged);
          }
        };
    for (Map.Entry<TestJvm, List<TestClass>> run : classesByRun.entrySet()) {
      // A named module cannot be loaded anew for each class.
      if (run.getValue().isEmpty() || (isolated && run.getKey().findModulePath().isPresent())) {
        continue;
      }
      try {
        runClasses(
            run.getKey(), new ConcurrentLinkedQueue<>(run.getValue()), superseded, collector);
      } finally {
        if (!isolated) {
          close();
        }
      }
    }
    Map<TestClass, Integer> indexes = new HashMap<>();
    classes.forEach(each -> indexes.putIfAbsent(each, indexes.size()));
    results.sort(Comparator.comparing(result -> indexes.getOrDefault(result.testClass(), 0)));
    return results;
  }

  private void runClasses(
      TestJvm jvm,
      Queue<TestClass> queue,
      BooleanSupplier superseded,
      Consumer<ClassResult> listener)
      throws IOException {
    List<Lane> own = lanes.computeIfAbsent(jvm, this::newLanes);
    ExecutorService threads = Executors.newFixedThreadPool(own.size());
    List<Future<?>> work = new ArrayList<>();
    for (Lane lane : own) {
      work.add(threads.submit(() -> drain(queue, lane, superseded, listener)));
    }
    threads.shutdown();
    try {
      int looks = 0;
      while (!threads.awaitTermination(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
        if (superseded.getAsBoolean() && ++looks > GRACE) {
          own.forEach(Lane::abandon);
          lanes.remove(jvm);
        }
      }
      if (looks > GRACE) {
        own.forEach(Lane::close);
      }
      for (Future<?> each : work) {
        each.get();
      }
    } catch (InterruptedException e) {
      own.forEach(Lane::abandon);
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(e);
    }
  }

  private boolean drain(
      Queue<TestClass> queue, Lane lane, BooleanSupplier superseded, Consumer<ClassResult> listener)
      throws IOException {
    for (TestClass next; !superseded.getAsBoolean() && (next = queue.poll()) != null; ) {
      Optional<ClassResult> result = lane.run(next, probing, limits.timeout());
      synchronized (this) {
        result.ifPresent(listener);
      }
    }
    return queue.isEmpty();
  }

  private List<Lane> newLanes(TestJvm jvm) {
    List<Lane> made = new ArrayList<>();
    while (made.size() < limits.jobs()) {
      made.add(new Lane(jvm, isolated, made.size()));
    }
    return made;
  }

  /** Uses a pause to replace the JVMs that tests have leaked into. */
  public void rest() throws IOException {
    for (List<Lane> own : lanes.values()) {
      for (Lane lane : own) {
        if (lane.isWornOut()) {
          lane.close();
          lane.start();
        }
      }
    }
  }

  /** Ends the JVMs. The next run starts new ones. */
  @Override
  public void close() {
    lanes.values().forEach(own -> own.forEach(Lane::close));
    lanes.clear();
  }
}
