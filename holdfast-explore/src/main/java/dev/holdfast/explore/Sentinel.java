package dev.holdfast.explore;

import dev.holdfast.explore.search.Workshop;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.trace.Trace;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Frees the search from a call that neither fuel nor an interrupt can end, such as one deep in the
 * JDK. Where the JVM cannot stop a thread, the worker ends, and the next one avoids that call.
 */
final class Sentinel {
  private static final String AVOID = "avoid ";
  private static final String SEARCH = "search ";
  private static final long PATIENCE_MILLIS = 2_000;
  private static final long ALLOWANCE_MILLIS = 30_000;
  private static final long GRACE_MILLIS = 2_000;
  private static final int GAVE_UP = 75;

  /** Class#method of the calls that hung. */
  final Set<String> banned = ConcurrentHashMap.newKeySet();

  private final Consumer<Message> controller;
  private final Job job;
  private int units;
  private long stoppedAt;

  Sentinel(Job job, Consumer<Message> controller) {
    this.controller = controller;
    this.job = job;
    units = job.skip.size();
    job.skip.stream()
        .filter(unit -> unit.startsWith(AVOID))
        .forEach(unit -> banned.add(unit.split(" ", 3)[2]));
  }

  /** Whether an earlier worker was lost in this class, in a way that a ban does not mend. */
  boolean wasFatal(String className) {
    return searchesOf(className).anyMatch(job.lost::contains);
  }

  boolean wasSearched(String className) {
    return searchesOf(className).findAny().isPresent();
  }

  private Stream<String> searchesOf(String className) {
    return job.skip.stream()
        .filter(unit -> unit.startsWith(SEARCH) && unit.endsWith(" " + className));
  }

  /** Starts to watch the calling thread. */
  void watch(Workshop shop) {
    announce("start " + units, "starting");
    Thread searcher = Thread.currentThread();
    Thread watcher = new Thread(() -> watch(searcher, shop), "holdfast-sentinel");
    watcher.setDaemon(true);
    watcher.start();
  }

  void begin(String className) {
    announce(SEARCH + units + " " + className, className);
  }

  /** Passes on the signs of life of a replay, and what the recorded runs reached. */
  void relay(Message message) {
    if (message instanceof Message.Started) {
      Message.Started unit = (Message.Started) message;
      announce("replay " + units, unit.activity, unit.allowanceMillis);
    } else if (message instanceof Message.Reached || message instanceof Message.Masked) {
      controller.accept(message);
    }
  }

  /** Whether the time for winding up after a stop has passed too. */
  boolean isGraceOver() {
    if (stoppedAt == 0 && Host.stopRequested()) {
      stoppedAt = System.currentTimeMillis();
    }
    return stoppedAt != 0 && System.currentTimeMillis() > stoppedAt + GRACE_MILLIS;
  }

  private void announce(String unit, String activity) {
    announce(unit, activity, ALLOWANCE_MILLIS);
  }

  private synchronized void announce(String unit, String activity, long allowanceMillis) {
    units++;
    controller.accept(new Message.Started(unit, activity, allowanceMillis));
  }

  private void watch(Thread searcher, Workshop shop) {
    while (true) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
      if (Trace.overdueMillis() > PATIENCE_MILLIS) {
        free(searcher, shop.runningCall());
      }
    }
  }

  @SuppressWarnings({"deprecation", "removal"})
  private void free(Thread searcher, @Nullable String call) {
    if (call != null) {
      banned.add(call);
      announce(AVOID + units + " " + call, call);
    }
    try {
      searcher.stop();
    } catch (UnsupportedOperationException | NoSuchMethodError fromJava20) {
      Guards.halt(GAVE_UP);
    }
  }
}
