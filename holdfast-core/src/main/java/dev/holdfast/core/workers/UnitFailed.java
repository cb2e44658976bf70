package dev.holdfast.core.workers;

import dev.holdfast.worker.protocol.Message;

/**
 * The pool's own message: a worker was lost during a unit.
 *
 * @param detail a sentence, or for {@link Cause#OWN_FAULT} a stack trace
 */
public record UnitFailed(Message.Started started, Cause cause, String detail) implements Message {
  /** How the worker was lost. */
  public enum Cause {
    HUNG,
    CRASHED,
    OUT_OF_MEMORY,
    /** It did not wind up after the deadline or a stop. No fresh worker follows. */
    OUT_OF_TIME,
    /** The task threw. */
    OWN_FAULT
  }
}
