package dev.holdfast.worker.carve;

import dev.holdfast.worker.trace.Trace;
import java.util.Collection;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * Says when histories are worth keeping. They make a replay some twenty times slower, so a long one
 * keeps them only at its start, where lasting objects are made, and shortly before each pick.
 */
final class Attention {
  private static final long ITERATIONS_AT_START = 3_000_000;
  private static final long ITERATIONS_BEFORE_A_PICK = 100_000;

  private final PriorityQueue<Pick> coming =
      new PriorityQueue<>(Comparator.comparingLong(pick -> pick.iterationsBefore));
  private long wakesAt;

  Attention(Collection<Pick> picks) {
    coming.addAll(picks);
    aim();
  }

  void reached(Pick pick) {
    coming.remove(pick);
    aim();
  }

  boolean isAsleep() {
    long now = ReplayListener.iterations();
    return now > ITERATIONS_AT_START && now < wakesAt && !Trace.isInitializing();
  }

  private void aim() {
    Pick next = coming.peek();
    wakesAt = next == null ? Long.MAX_VALUE : next.iterationsBefore - ITERATIONS_BEFORE_A_PICK;
  }
}
