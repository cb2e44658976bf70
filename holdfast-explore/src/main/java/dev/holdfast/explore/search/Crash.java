package dev.holdfast.explore.search;

import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Message;

/** A call that ended in a way that looks unintended. */
public final class Crash implements Message {
  private static final long serialVersionUID = 1L;

  /** What happened and where. */
  public final String message;

  /** A JUnit 5 test that fails for as long as it happens. */
  public final Draft reproduction;

  Crash(String message, Draft reproduction) {
    this.message = message;
    this.reproduction = reproduction;
  }
}
