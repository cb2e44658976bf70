package dev.holdfast.explore.diff;

import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Remembers the calls that timed out, since each further run of one would cost seconds. */
final class Timeouts {
  private static final int MAX_BLOCKED_RUNS = 2;

  /** A run that times out with fewer iterations is blocked, not busy. */
  private static final long MAX_BLOCKED_WORK = 1_000;

  private final Set<Op> slowForLargeNumbers = new HashSet<>();
  private final Map<Op, Integer> blockedRunCounts = new HashMap<>();

  /** Returns true if the run was blocked, and false if it was only busy with a large number. */
  boolean record(Scenario scenario, Behaviour timedOut) {
    Op call = scenario.step(timedOut.end).op;
    if (timedOut.work >= MAX_BLOCKED_WORK && NumberMinimizer.hasLargeNumber(scenario)) {
      slowForLargeNumbers.add(call);
      return false;
    }
    blockedRunCounts.merge(call, 1, Integer::sum);
    return true;
  }

  boolean isLikelyIn(Scenario scenario) {
    return !(slowForLargeNumbers.isEmpty() && blockedRunCounts.isEmpty())
        && scenario.steps.stream()
            .anyMatch(
                step ->
                    blockedRunCounts.getOrDefault(step.op, 0) >= MAX_BLOCKED_RUNS
                        || (slowForLargeNumbers.contains(step.op)
                            && NumberMinimizer.hasLargeNumber(scenario)));
  }
}
