package dev.holdfast.worker.trace;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * The traced thread's processor time, less what loading and initializing classes took. A busy
 * machine does not stretch it, and a first call costs about the same as later ones.
 */
public final class Stopwatch {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private static int pauses;
  private static long pausedAt;
  private static long pausedFor;

  private Stopwatch() {}

  public static long millis() {
    return ((pauses > 0 ? pausedAt : THREADS.getCurrentThreadCpuTime()) - pausedFor) / 1_000_000;
  }

  static long processorNanosOf(Thread thread) {
    return THREADS.getThreadCpuTime(thread.getId());
  }

  static void pause() {
    if (Thread.currentThread() == Trace.thread && pauses++ == 0) {
      pausedAt = THREADS.getCurrentThreadCpuTime();
    }
  }

  static void resume() {
    if (Thread.currentThread() == Trace.thread && pauses > 0 && --pauses == 0) {
      pausedFor += THREADS.getCurrentThreadCpuTime() - pausedAt;
    }
  }
}
