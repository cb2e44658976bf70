package dev.holdfast.worker.carve;

import dev.holdfast.worker.trace.Sites;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Counts how often a replay of main reaches a slot that the real run never reached. */
final class Divergence {
  /** The method of the first such slot, as Class#method. */
  @Nullable String firstMethod;

  long hitCount;

  private final @Nullable ExpectedSlots expected;
  private final BitSet classifiedSlots = new BitSet();
  private final BitSet unrecordedSlots = new BitSet();

  /** With null, as for a capture, nothing is counted. */
  Divergence(@Nullable ExpectedSlots expected) {
    this.expected = expected;
  }

  void onSlot(int slot) {
    if (expected != null && !classifiedSlots.get(slot)) {
      classifiedSlots.set(slot);
      unrecordedSlots.set(slot, expected.isUnrecorded(Sites.slot(slot)));
    }
    if (unrecordedSlots.get(slot) && hitCount++ == 0) {
      firstMethod = Sites.slot(slot).method.label();
    }
  }
}
