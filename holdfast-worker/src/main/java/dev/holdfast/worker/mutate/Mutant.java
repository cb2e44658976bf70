package dev.holdfast.worker.mutate;

import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Slot;

/** One small fault that can be switched on in an included class. */
public final class Mutant {
  /** What it does to its instruction. */
  public enum Kind {
    NEGATED_CONDITION,
    MOVED_BOUNDARY,
    FIXED_CONDITION,
    OTHER_OPERATOR,
    OTHER_CONSTANT,
    OTHER_RESULT,
    SKIPPED_CALL,
    SKIPPED_ASSIGNMENT
  }

  /** Small, and its own in this worker. */
  public final int id;

  public final Kind kind;
  public final MethodSite method;
  public final int line;

  /** The same in every worker. */
  public final long stableId;

  Mutant(int id, Kind kind, MethodSite method, int line, int place) {
    this.id = id;
    this.kind = kind;
    this.method = method;
    this.line = line;
    stableId = Slot.stableId("mutant of " + method) + place;
  }

  @Override
  public String toString() {
    return method.label() + ":" + line + " " + kind;
  }
}
