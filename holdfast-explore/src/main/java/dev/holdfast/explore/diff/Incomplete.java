package dev.holdfast.explore.diff;

import dev.holdfast.worker.protocol.Message;

/** Something that a worker could not compare. Without a difference, the result is inconclusive. */
public final class Incomplete implements Message {
  private static final long serialVersionUID = 1L;

  /** Whole sentences. */
  public final String reason;

  public Incomplete(String reason) {
    this.reason = reason;
  }
}
