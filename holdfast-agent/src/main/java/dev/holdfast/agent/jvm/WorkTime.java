package dev.holdfast.agent.jvm;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** Measures how much of a run was not idle. */
public final class WorkTime {
  /** A shorter run is replayed in any case, and is spared loading the management classes. */
  private static final long MIN_MEASURED_MILLIS = 10_000;

  private WorkTime() {}

  /** The JVM's CPU time, or {@code elapsedMillis} if that is less or the CPU time is unknown. */
  public static long getMillis(long elapsedMillis) {
    if (elapsedMillis < MIN_MEASURED_MILLIS) {
      return elapsedMillis;
    }
    try {
      long cpuNanos =
          ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
              .getProcessCpuTime();
      return cpuNanos < 0 ? elapsedMillis : Math.min(elapsedMillis, cpuNanos / 1_000_000);
    } catch (LinkageError | ClassCastException | SecurityException unavailable) {
      return elapsedMillis;
    }
  }
}
