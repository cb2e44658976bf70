package dev.holdfast.golden.run;

import dev.holdfast.core.Progress;
import dev.holdfast.golden.cases.Discovery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lends out benches, making one for each case that runs at the same time. Thread-safe. */
public final class Benches implements AutoCloseable {
  private final int levels;
  private final Set<Path> hidden;
  private final Limits limits;
  private final Deque<Bench> idle = new ArrayDeque<>();
  private final Set<Bench> all = new HashSet<>();
  private final Thread onSignal = new Thread(this::abort);
  private boolean closed;
  private boolean aborted;

  public Benches(Discovery discovery, Limits limits) {
    levels =
        1 + discovery.cases().stream().mapToInt(source -> source.groups().size()).max().orElse(0);
    hidden = discovery.expectations();
    this.limits = limits;
  }

  public synchronized Bench borrow() throws IOException, InterruptedException {
    if (aborted) {
      throw new InterruptedException();
    }
    if (!idle.isEmpty()) {
      return idle.pop();
    }
    Bench bench = new Bench(levels, hidden, limits);
    if (all.isEmpty()) {
      Runtime.getRuntime().addShutdownHook(onSignal);
    }
    all.add(bench);
    return bench;
  }

  /**
   * Takes a bench back.
   *
   * @param intact false if it failed, in which case it is thrown away
   * @throws InterruptedException if a signal ended the run, so that its outcome means nothing
   */
  public synchronized void giveBack(Bench bench, boolean intact) throws InterruptedException {
    if (aborted) {
      throw new InterruptedException();
    }
    if (intact && !closed) {
      idle.push(bench);
    } else {
      discard(List.of(bench));
    }
  }

  /** Benches that are still lent out are closed when they come back. */
  @Override
  public synchronized void close() {
    closed = true;
    if (!aborted && !idle.isEmpty()) {
      discard(List.copyOf(idle));
      idle.clear();
    }
  }

  private void discard(List<Bench> benches) {
    benches.parallelStream().forEach(Benches::closeOrWarn);
    benches.forEach(all::remove);
    if (all.isEmpty()) {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    }
  }

  private synchronized void abort() {
    aborted = true;
    all.forEach(Benches::closeOrWarn);
  }

  private static void closeOrWarn(Bench bench) {
    try {
      bench.close();
    } catch (IOException e) {
      Progress.onStandardError().say("Could not remove a scratch folder: " + e);
    }
  }
}
