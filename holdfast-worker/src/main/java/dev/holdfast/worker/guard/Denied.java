package dev.holdfast.worker.guard;

/** Thrown into code that tries to touch something real. */
public final class Denied extends Error {
  private static final long serialVersionUID = 1L;

  Denied(String attempt) {
    super("Holdfast does not let the code " + attempt);
  }
}
