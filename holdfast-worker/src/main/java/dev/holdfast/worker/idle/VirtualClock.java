package dev.holdfast.worker.idle;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.holdfast.worker.effects.World;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The time by which timeouts expire during one replay. It runs with the real clock, and jumps to
 * the earliest deadline whenever all threads are blocked. So idle time costs nothing, while a wait
 * for another thread's work still lasts until that work is done.
 */
public final class VirtualClock implements AutoCloseable {
  static final String OWN_THREAD_PREFIX = "holdfast-";

  /** A shorter run has too little idle time to pay for rewriting the JDK's classes. */
  private static final long MIN_RUN_MILLIS = 1_000;

  private static final long POLL_NANOS = 500_000;

  /** One thread's timed wait. */
  static final class Timeout {
    final long startOffsetNanos = offsetNanos;
    final long deadline;
    final Runnable wakeUp;
    volatile boolean isExpired;

    Timeout(long nanos, Runnable wakeUp) {
      deadline = getNanoTime() + nanos;
      this.wakeUp = wakeUp;
    }
  }

  private static volatile @Nullable VirtualClock active;
  private static volatile long offsetNanos;
  private static volatile long skippedWaitNanos;

  final ThreadActivity threads = new ThreadActivity();
  private final Thread owner = Thread.currentThread();
  private final Map<Thread, Timeout> timeouts = new ConcurrentHashMap<>();

  /** A timeout far beyond the real run's duration did not expire in that run. */
  private final long maxOffsetNanos;

  private volatile boolean isOwnerSleeping;

  private VirtualClock(long runMillis) {
    maxOffsetNanos = MILLISECONDS.toNanos(2 * runMillis);
  }

  /** For a replay on this thread; null if the real run, of {@code runMillis}, was too short. */
  public static @Nullable VirtualClock start(long runMillis) {
    if (runMillis < MIN_RUN_MILLIS) {
      return null;
    }
    JdkWaits.install();
    VirtualClock clock = new VirtualClock(runMillis);
    active = clock;
    Thread poller = new Thread(clock::pollUntilClosed, OWN_THREAD_PREFIX + "clock");
    poller.setDaemon(true);
    poller.start();
    return clock;
  }

  /** The total that replaying threads were spared, other than in sleeps, which a test skips too. */
  public static long getSkippedWaitMillis() {
    return skippedWaitNanos / 1_000_000;
  }

  static @Nullable VirtualClock getActive() {
    return active;
  }

  static @Nullable VirtualClock getForCurrentThread() {
    VirtualClock clock = active;
    return clock == null || isOwnThread(Thread.currentThread()) ? null : clock;
  }

  static boolean isOwnThread(Thread thread) {
    return thread.getName().startsWith(OWN_THREAD_PREFIX);
  }

  static long getOffsetNanos() {
    return offsetNanos;
  }

  static long getNanoTime() {
    return System.nanoTime() + offsetNanos;
  }

  boolean isOwner() {
    return Thread.currentThread() == owner;
  }

  boolean canSkip(long nanos) {
    return nanos <= maxOffsetNanos - offsetNanos;
  }

  void setSleeping(boolean isSleeping) {
    if (isOwner()) {
      isOwnerSleeping = isSleeping;
    }
  }

  /**
   * Registers the wait that this thread is about to enter. It must not enter it if the result has
   * expired already.
   *
   * @param wakeUp ends the wait from another thread
   */
  Timeout startTimeout(long nanos, Runnable wakeUp) {
    Timeout timeout = new Timeout(nanos, wakeUp);
    threads.setYielding(Thread.currentThread(), false);
    if (canSkip(nanos)) {
      timeouts.put(Thread.currentThread(), timeout);
      advanceIfIdle();
    }
    return timeout;
  }

  void endTimeout() {
    Timeout timeout = timeouts.remove(Thread.currentThread());
    if (timeout != null && isOwner() && !isOwnerSleeping) {
      World.advanceTime(offsetNanos - timeout.startOffsetNanos);
    }
  }

  @Override
  public synchronized void close() {
    active = null;
    offsetNanos = 0;
  }

  private void pollUntilClosed() {
    while (active == this) {
      LockSupport.parkNanos(POLL_NANOS);
      if (!timeouts.isEmpty()) {
        advanceIfIdle();
      }
    }
  }

  private synchronized void advanceIfIdle() {
    if (active != this || expireTimeouts() || !threads.areOthersIdle(timeouts::containsKey)) {
      return;
    }
    long now = getNanoTime();
    long nanos = Long.MAX_VALUE;
    for (Timeout timeout : timeouts.values()) {
      nanos = Math.min(nanos, timeout.deadline - now);
    }
    if (nanos > 0 && canSkip(nanos)) {
      skippedWaitNanos += isOwnerSleeping ? 0 : nanos;
      offsetNanos += nanos;
      expireTimeouts();
    }
  }

  /** Returns true if a thread whose timeout has expired has yet to resume. */
  private boolean expireTimeouts() {
    boolean hasExpired = false;
    for (Map.Entry<Thread, Timeout> entry : timeouts.entrySet()) {
      Timeout timeout = entry.getValue();
      if (!timeout.isExpired && timeout.deadline - getNanoTime() <= 0) {
        timeout.isExpired = true;
        if (entry.getKey() != Thread.currentThread()) {
          timeout.wakeUp.run();
        }
      }
      hasExpired |= timeout.isExpired;
    }
    return hasExpired;
  }
}
