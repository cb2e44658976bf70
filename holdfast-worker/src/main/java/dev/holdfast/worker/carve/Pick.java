package dev.holdfast.worker.carve;

import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Stopwatch;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A call that the survey chose, and why. */
public final class Pick {
  public final MethodSite method;

  /** Slots of the method and its private helpers that no earlier call of it reached. */
  public final BitSet own = new BitSet();

  /** Slots anywhere beneath it that the run reached here for the first time. */
  public final BitSet firsts = new BitSet();

  /** It stands in for an earlier call of the method, in case that one gives no test. */
  public boolean isSpare;

  /** It took a branch or entered a method that the real run never did. */
  public boolean hasDiverged;

  /** The replay had diverged before it, so the real run may have had other arguments. */
  public boolean followsDivergence;

  /** How long it was blocked, other than in a sleep: a test would be blocked as long. */
  public long waitMillis;

  /** Why it is too slow for a unit test; null if it is not. */
  @Nullable String slowness;

  final int ordinal;
  final long pickedAt = Stopwatch.millis();

  /** How far the replay had come when the call began. */
  final long iterationsBefore;

  Pick(MethodSite method, int ordinal, long iterationsBefore) {
    this.iterationsBefore = iterationsBefore;
    this.method = method;
    this.ordinal = ordinal;
  }

  /** The same in the survey and in the carving, as long as the two replays run alike. */
  static long key(MethodSite method, int ordinal) {
    return (long) method.id << 32 | ordinal;
  }

  public BitSet wanted() {
    BitSet wanted = (BitSet) own.clone();
    wanted.or(firsts);
    return wanted;
  }

  @Override
  public String toString() {
    return method + "@" + ordinal;
  }
}
