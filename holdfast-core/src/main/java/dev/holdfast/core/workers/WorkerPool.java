package dev.holdfast.core.workers;

import dev.holdfast.worker.protocol.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** Runs assignments in disposable JVMs, and leaves no process or scratch folder behind. */
public final class WorkerPool {
  /** As deep as a worker's, so that whatever it can serialize can be read. */
  private static final long STACK_BYTES = 64L << 20;

  private final Installation installation;
  private final Path scratchRoot;
  private final int jobs;
  private volatile boolean stopped;

  public WorkerPool(Installation installation, Path scratchRoot, int jobs) {
    this.installation = installation;
    this.scratchRoot = scratchRoot;
    this.jobs = jobs;
  }

  public int jobs() {
    return jobs;
  }

  /**
   * Runs the assignments, at most {@link #jobs} at a time, and returns when all have ended. The
   * listener is called on this thread. When a worker is lost during a unit, the listener gets a
   * {@link UnitFailed}, and a fresh worker goes on with the units not yet started. A worker lost
   * before its first unit ends the whole run with an exception.
   */
  public void run(List<Assignment> assignments, BiConsumer<Assignment, Message> listener) {
    BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    ExecutorService supervisors =
        Executors.newFixedThreadPool(
            jobs, work -> new Thread(null, work, "holdfast-supervisor", STACK_BYTES));
    AtomicInteger left = new AtomicInteger(assignments.size());
    try {
      for (Assignment assignment : assignments) {
        supervisors.execute(
            () -> {
              supervise(assignment, listener, events);
              events.add(left::decrementAndGet);
            });
      }
      while (left.get() > 0) {
        events.take().run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      killWorkers(supervisors);
    }
  }

  /**
   * Asks the running workers to wind up, and starts no more, in this run or a later one. Returns at
   * once; {@link #run} returns when they have reported, or kills them after a few seconds.
   */
  public void stop() {
    stopped = true;
  }

  public boolean isStopped() {
    return stopped;
  }

  private void supervise(
      Assignment assignment,
      BiConsumer<Assignment, Message> listener,
      BlockingQueue<Runnable> events) {
    try {
      new Supervisor(
              assignment,
              message -> events.add(() -> listener.accept(assignment, message)),
              this::isStopped)
          .run(installation, scratchRoot);
    } catch (IOException e) {
      events.add(
          () -> {
            throw new UncheckedIOException(e);
          });
    } catch (RuntimeException | Error e) {
      events.add(
          () -> {
            throw e;
          });
    } catch (InterruptedException runAbandoned) {
      Thread.currentThread().interrupt();
    }
  }

  private static void killWorkers(ExecutorService supervisors) {
    boolean interrupted = Thread.interrupted();
    supervisors.shutdownNow();
    try {
      supervisors.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
