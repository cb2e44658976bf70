package dev.holdfast.explore.search;

import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import org.jspecify.annotations.Nullable;

/** What the search knows of one slot. */
final class Branch {
  final int slot;
  final Slot.Kind kind;
  final Decision decision;

  /** Depends on nothing but the code, unlike the slot's number. */
  final int hash;

  /** The project's own tests cover it. It still guides the search to what lies behind it. */
  final boolean isLeftOut;

  /** The cheapest entry that reaches it and could be a test. */
  @Nullable Entry witness;

  boolean isInLatestRun;
  boolean wasReachedByCrash;

  /** A test reaches it, or none is wanted for it. */
  boolean isSettled;

  int failedPins;

  Branch(int slot, Decision decision, boolean isLeftOut) {
    this.isLeftOut = isLeftOut;
    isSettled = isLeftOut;
    this.slot = slot;
    this.decision = decision;
    kind = Sites.slot(slot).kind;
    hash = (int) ((Sites.slot(slot).stableId * 0x9E3779B97F4A7C15L) >>> 32);
  }

  boolean awaitsDraft() {
    return witness != null && !isSettled && kind != Slot.Kind.BOUNDARY;
  }
}
