package dev.holdfast.worker.trace;

/** How closely classes are watched. Included classes always report the slots that they reach. */
public enum Detail {
  /** Slots alone: the fastest way to run a Scenario. */
  SLOTS,
  /** Also the calls of included classes. */
  INCLUDED_CALLS,
  /** Slots, and the creations, reads and writes of all classes. */
  STATE,
  /** All calls, creations, reads and writes, in all classes. */
  EVERYTHING;

  boolean watchesCalls(boolean included) {
    return this == EVERYTHING || (this == INCLUDED_CALLS && included);
  }

  boolean watchesState() {
    return this == STATE || this == EVERYTHING;
  }
}
