package dev.holdfast.worker.carve;

import dev.holdfast.worker.trace.Sites;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** Ends a partial replay of main soon after it has reached the slots that the agent left to it. */
final class StopCondition {
  /** Iterations and calls after the last slot, in which the calls that reached it can return. */
  private static final long TRAILING_STEPS = 1_000_000;

  private final Set<Long> remainingSlotIds;
  private final BitSet seenSlots = new BitSet();
  private long callCount;
  private long lastStep = Long.MAX_VALUE;

  StopCondition(Set<Long> slotIds) {
    remainingSlotIds = new HashSet<>(slotIds);
  }

  void onCall() {
    callCount++;
  }

  /** Returns true once the replay should stop. */
  boolean onSlot(int slot) {
    long step = ReplayListener.iterations() + callCount;
    if (!seenSlots.get(slot)) {
      seenSlots.set(slot);
      if (remainingSlotIds.remove(Sites.slot(slot).stableId) && remainingSlotIds.isEmpty()) {
        lastStep = step + TRAILING_STEPS;
      }
    }
    return step > lastStep;
  }
}
