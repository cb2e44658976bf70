package dev.holdfast.worker.idle;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.holdfast.worker.idle.VirtualClock.Timeout;
import java.io.IOException;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The JVM's primitive timed waits, with timeouts that the {@link VirtualClock} can end early. */
public final class Waits {
  private Waits() {}

  public static void waitOn(Object monitor, long millis, int nanos) throws InterruptedException {
    waitOn(monitor, nanos > 0 && millis < Long.MAX_VALUE ? millis + 1 : millis);
  }

  @SuppressWarnings("WaitNotInLoop") // The program's loop is around this call.
  public static void waitOn(Object monitor, long millis) throws InterruptedException {
    VirtualClock clock = VirtualClock.getForCurrentThread();
    if (clock == null
        || millis <= 0
        || !Thread.holdsLock(monitor)
        || Thread.currentThread().isInterrupted()) {
      monitor.wait(millis);
      return;
    }
    try {
      if (!clock.startTimeout(MILLISECONDS.toNanos(millis), () -> notifyAsynchronously(monitor))
          .isExpired) {
        monitor.wait(millis);
      }
    } finally {
      clock.endTimeout();
    }
  }

  public static int select(Selector selector, long millis) throws IOException {
    VirtualClock clock = VirtualClock.getForCurrentThread();
    if (clock == null || millis <= 0) {
      return selector.select(millis);
    }
    try {
      Timeout timeout = clock.startTimeout(MILLISECONDS.toNanos(millis), selector::wakeup);
      return timeout.isExpired ? selector.selectNow() : selector.select(millis);
    } finally {
      clock.endTimeout();
    }
  }

  public static long sleep(long millis) {
    return sleep(millis, MILLISECONDS);
  }

  public static Duration sleep(Duration duration) {
    long millis = duration.toMillis();
    return sleep(millis) == millis ? duration : Duration.ZERO;
  }

  /** Returns the duration for the real sleep that follows, which also reacts to an interrupt. */
  public static long sleep(long duration, TimeUnit unit) {
    VirtualClock clock = VirtualClock.getForCurrentThread();
    long nanos = unit.toNanos(duration);
    if (clock == null) {
      return duration;
    } else if (nanos <= 0 || !clock.canSkip(nanos)) {
      clock.threads.setYielding(Thread.currentThread(), nanos <= 0 || clock.isOwner());
      return duration;
    }
    clock.setSleeping(true);
    long deadline = VirtualClock.getNanoTime() + nanos;
    for (long remaining = nanos;
        remaining > 0 && !Thread.currentThread().isInterrupted();
        remaining = deadline - VirtualClock.getNanoTime()) {
      LockSupport.parkNanos(remaining);
    }
    clock.setSleeping(false);
    clock.threads.setYielding(Thread.currentThread(), true);
    // The Tape skips the replaying thread's sleep, and advances the program's own clock by it.
    return clock.isOwner() ? duration : 0;
  }

  /** As for Unsafe.park, 0 means no timeout, and a negative time means not to park. */
  static long beforePark(long nanos) {
    VirtualClock clock = VirtualClock.getForCurrentThread();
    if (clock == null) {
      return nanos;
    }
    Thread thread = Thread.currentThread();
    clock.threads.onPark(thread);
    boolean mayBlock = nanos > 0 && !thread.isInterrupted() && !clock.threads.hasPermit(thread);
    return mayBlock && clock.startTimeout(nanos, () -> LockSupport.unpark(thread)).isExpired
        ? -1
        : nanos;
  }

  static void afterPark() {
    VirtualClock clock = VirtualClock.getForCurrentThread();
    if (clock != null) {
      clock.endTimeout();
      clock.threads.onParkEnd(Thread.currentThread());
    }
  }

  static void beforeUnpark(@Nullable Object thread) {
    VirtualClock clock = VirtualClock.getActive();
    if (clock != null && thread != null) {
      clock.threads.onUnpark((Thread) thread);
    }
  }

  /** Another thread may hold the monitor for long, and must not block the clock. */
  private static void notifyAsynchronously(Object monitor) {
    Thread notifier =
        new Thread(
            () -> {
              synchronized (monitor) {
                monitor.notifyAll();
              }
            },
            VirtualClock.OWN_THREAD_PREFIX + "notifier");
    notifier.setDaemon(true);
    notifier.start();
  }
}
