package dev.holdfast.worker.idle;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** Determines whether any thread of the program can make progress before a timeout expires. */
final class ThreadActivity {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** A thread in native code is blocked once it has used no CPU time for this long. */
  private static final long NATIVE_IDLE_NANOS = 200_000_000;

  // An unparked thread's state remains WAITING until the operating system schedules it.
  private final Set<Thread> parkedThreads = ConcurrentHashMap.newKeySet();
  private final Set<Thread> threadsWithPermit = ConcurrentHashMap.newKeySet();
  private final AtomicLong eventCount = new AtomicLong();

  /** A sleep of zero only yields, but the thread's state is TIMED_WAITING until it runs again. */
  private final Set<Thread> yieldingThreads = ConcurrentHashMap.newKeySet();

  /** Those that earlier replays left running. */
  private final Set<Thread> ignoredThreads = new HashSet<>();

  /** By thread: its CPU time, and when that value was first seen. */
  private final Map<Thread, long[]> cpuSamples = new HashMap<>();

  ThreadActivity() {
    listOtherThreads().stream()
        .filter(thread -> thread.getState() == Thread.State.RUNNABLE)
        .forEach(ignoredThreads::add);
  }

  void onPark(Thread thread) {
    parkedThreads.add(thread);
    yieldingThreads.remove(thread);
    eventCount.incrementAndGet();
  }

  void onParkEnd(Thread thread) {
    eventCount.incrementAndGet();
    parkedThreads.remove(thread);
    threadsWithPermit.remove(thread);
  }

  void onUnpark(Thread thread) {
    threadsWithPermit.add(thread);
    eventCount.incrementAndGet();
  }

  void setYielding(Thread thread, boolean isYielding) {
    if (isYielding) {
      yieldingThreads.add(thread);
    } else {
      yieldingThreads.remove(thread);
    }
  }

  boolean hasPermit(Thread thread) {
    return threadsWithPermit.contains(thread);
  }

  /**
   * Whether all threads but the current one are blocked. Not thread-safe.
   *
   * @param hasTimeout true for a thread that is in a timed wait, or about to enter it
   */
  boolean areOthersIdle(Predicate<Thread> hasTimeout) {
    long eventsBefore = eventCount.get();
    // A scan is not atomic: a thread that it has passed may be woken by one that then blocks.
    for (int scan = 0; scan < 2; scan++) {
      for (Thread thread : listOtherThreads()) {
        if (!ignoredThreads.contains(thread) && !isIdle(thread, hasTimeout.test(thread))) {
          return false;
        }
      }
    }
    return eventCount.get() == eventsBefore;
  }

  private boolean isIdle(Thread thread, boolean hasTimeout) {
    Thread.State state = thread.getState();
    if (state == Thread.State.TIMED_WAITING && yieldingThreads.contains(thread)) {
      return false;
    }
    switch (state) {
      case RUNNABLE:
        return isBlockedInNativeCode(thread, hasTimeout);
      case BLOCKED:
        ThreadInfo info = THREADS.getThreadInfo(thread.getId());
        long lockOwnerId = info == null ? -1 : info.getLockOwnerId();
        return lockOwnerId != -1 && lockOwnerId != Thread.currentThread().getId();
      default:
        boolean isParked = parkedThreads.contains(thread) || LockSupport.getBlocker(thread) != null;
        return !thread.isInterrupted() && !(isParked && hasPermit(thread));
    }
  }

  private boolean isBlockedInNativeCode(Thread thread, boolean hasTimeout) {
    long cpuNanos = THREADS.getThreadCpuTime(thread.getId());
    long[] sample = cpuSamples.get(thread);
    if (sample == null || sample[0] != cpuNanos) {
      cpuSamples.put(thread, new long[] {cpuNanos, System.nanoTime()});
      return false;
    }
    if (!hasTimeout && System.nanoTime() - sample[1] < NATIVE_IDLE_NANOS) {
      return false;
    }
    ThreadInfo info = THREADS.getThreadInfo(thread.getId());
    return info != null && info.isInNative();
  }

  /** Without the JVM's own threads, which are directly in the root group, and Holdfast's. */
  private static List<Thread> listOtherThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] all = new Thread[2 * root.activeCount() + 8];
    List<Thread> others = new ArrayList<>();
    int threadCount = root.enumerate(all);
    for (Thread thread : Arrays.asList(all).subList(0, threadCount)) {
      if (thread != Thread.currentThread()
          && thread.getThreadGroup() != root
          && !VirtualClock.isOwnThread(thread)) {
        others.add(thread);
      }
    }
    return others;
  }
}
