package dev.holdfast.golden.run;

/** A warm JVM cannot be trusted with this case. The message says why. */
public final class NeedsProcess extends Exception {
  private static final long serialVersionUID = 1L;

  NeedsProcess(String obstacle) {
    super(obstacle);
  }
}
