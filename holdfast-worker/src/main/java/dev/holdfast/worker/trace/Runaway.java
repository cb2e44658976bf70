package dev.holdfast.worker.trace;

/** Thrown into code that has used up its loop iterations or its time. */
public final class Runaway extends Error {
  private static final long serialVersionUID = 1L;

  Runaway() {
    super("Holdfast stopped code that ran for too long", null, false, false);
  }
}
