package dev.holdfast.benchmarks;

import dev.holdfast.benchmarks.subject.Account;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Calls that have nothing left to teach. Run it with the agent and without; see the docs. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class HotMethod {
  private final Account account = new Account(cents -> cents >> 6);
  private int turn;

  @Benchmark
  public long getter() {
    return account.balance();
  }

  @Benchmark
  public long twoBranchesAndAWrite() {
    return account.deposit(turn++ & 2047);
  }

  @Benchmark
  public int callOnACollaborator() {
    return account.withFee(turn++);
  }
}
