package dev.holdfast.worker.generate;

import java.util.HashMap;
import java.util.Map;

/**
 * Keeps the calls of one method from using the time of all the others. Methods are Class#method.
 */
final class MethodTimeLimits {
  private static final long MAX_UNIT_MILLIS = 30_000;
  private static final long MIN_UNIT_MILLIS = 8_000;
  private static final int UNITS_PER_BUDGET = 6;

  /** How long one attempt at one call may take before the worker counts as hung. */
  final long unitTimeoutMillis;

  private final Map<String, Long> spentMillis = new HashMap<>();

  MethodTimeLimits(long remainingBudgetMillis) {
    unitTimeoutMillis =
        Math.max(
            MIN_UNIT_MILLIS, Math.min(MAX_UNIT_MILLIS, remainingBudgetMillis / UNITS_PER_BUDGET));
  }

  void addCpuTime(String method, long millis) {
    spentMillis.merge(method, millis, Long::sum);
  }

  /** For a unit in which an earlier worker hung or crashed. */
  void addLostUnit(String method) {
    addCpuTime(method, unitTimeoutMillis);
  }

  /** Whether its remaining calls should come after those of all other methods. */
  boolean isSlow(String method) {
    return spentMillis.getOrDefault(method, 0L) >= unitTimeoutMillis / 2;
  }

  /** Whether its remaining calls should be dropped. */
  boolean isExhausted(String method) {
    return spentMillis.getOrDefault(method, 0L) >= 2 * unitTimeoutMillis;
  }
}
