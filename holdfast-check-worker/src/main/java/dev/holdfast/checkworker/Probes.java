package dev.holdfast.checkworker;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What probed code calls. */
public final class Probes {
  /**
   * For each method, the last period in which it ran. A period is one test, or the time between.
   */
  private static int[] lastRun = {};

  private static int period;
  static volatile int assertionLine;
  static volatile int assertionOrdinal;
  static volatile boolean assertedPrimitive;
  static volatile @Nullable Object asserted;

  private Probes() {}

  public static void enter(int method) {
    lastRun[method] = period;
  }

  /** An assertion is about to judge this value, or to verify this mock. */
  public static void asserting(@Nullable Object actual, boolean primitive, int line, int ordinal) {
    asserted = actual;
    assertedPrimitive = primitive;
    assertionLine = line;
    assertionOrdinal = ordinal;
  }

  static void makeRoomFor(int methods) {
    if (lastRun.length < methods) {
      lastRun = new int[methods];
    }
  }

  static synchronized int startPeriod() {
    asserting(null, false, 0, 0);
    return ++period;
  }

  static int[] reachedSince(int first) {
    int[] periods = lastRun;
    return IntStream.range(0, periods.length).filter(method -> periods[method] >= first).toArray();
  }
}
