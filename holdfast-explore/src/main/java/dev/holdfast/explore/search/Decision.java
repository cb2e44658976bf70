package dev.holdfast.explore.search;

import dev.holdfast.worker.trace.MethodSite;

/**
 * A condition or a switch, or the start of a method. It is open until all its slots are reached.
 */
final class Decision extends Goal {
  /** How many of its slots have no witness. */
  int open;

  /** The least distance between its operands: ever, and in the latest run. */
  double gap = Double.POSITIVE_INFINITY;

  double latestGap = Double.POSITIVE_INFINITY;

  Decision(MethodSite method) {
    super(method);
  }

  @Override
  boolean isOpen() {
    return open > 0;
  }
}
