package dev.holdfast.benchmarks;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.benchmarks.subject.Tally;
import dev.holdfast.explore.ExploreTask;
import dev.holdfast.explore.search.Brief;
import dev.holdfast.explore.search.Search;
import dev.holdfast.explore.search.Workshop;
import dev.holdfast.worker.observe.QuickTrial;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Scenarios a second: the search's own, as plain calls, with probes, and with all else that it
 * does.
 */
@BenchmarkMode(Mode.Throughput)
@Fork(1)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@State(Scope.Thread)
public class ScenarioRate {
  private static final int STEPS = 120;
  private static final int WARM_UP_STEPS = 20_000;
  private static final int SAMPLE = 4_096;
  private static final long FUEL = 30_000;

  private final List<Scenario> sample = new ArrayList<>();
  private final List<PlainCalls> plainSample;
  private final QuickTrial trial;
  private final Search search;
  private int next;

  /** The Scenarios that the search ran, on the real code or on a mutant. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class Counted {
    public long scenarios;
  }

  public ScenarioRate() {
    String name = Tally.class.getName();
    Brief brief = new Brief();
    Job job = new Job(new ExploreTask(brief));
    job.classPath.add(System.getProperty("java.class.path"));
    job.rules = Rules.builder().include(name).build().toText();
    Workshop shop = orFail(() -> new Workshop(job, brief, Set.of(), message -> {}));
    search = new Search(name, List.of(name), 0, shop);
    trial = new QuickTrial(shop.lab);
    search.advance(WARM_UP_STEPS, () -> false);
    while (sample.size() < SAMPLE) {
      sample.addAll(search.roam());
    }
    plainSample = sample.stream().map(PlainCalls::new).toList();
  }

  @Benchmark
  public @Nullable Object direct() {
    return plainSample.get(next++ & (SAMPLE - 1)).run();
  }

  /** The same calls, with probes, mutants and limits. */
  @Benchmark
  public Run probed() {
    try (QuickTrial open = trial) {
      return open.start(sample.get(next++ & (SAMPLE - 1)), FUEL);
    }
  }

  /** The search also varies and weighs Scenarios, and tries mutants. Read its "scenarios" row. */
  @Benchmark
  public void searched(Counted counted) {
    long before = search.runs();
    search.advance(search.steps() + STEPS, () -> false);
    counted.scenarios += search.runs() - before;
  }

  /** JMH's subclasses cannot pass on a constructor's checked exceptions. */
  private static <T> T orFail(Callable<T> step) {
    try {
      return step.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
