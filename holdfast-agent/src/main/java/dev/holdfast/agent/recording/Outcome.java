package dev.holdfast.agent.recording;

import org.jspecify.annotations.Nullable;

/** How a call ended. */
public final class Outcome {
  /** The result, as a snapshot's value; null for a void method or an exception. */
  public final @Nullable Object value;

  /** The exception's class, or null if the call returned. */
  public final @Nullable String thrown;

  public final @Nullable String message;

  private Outcome(@Nullable Object value, @Nullable String thrown, @Nullable String message) {
    this.value = value;
    this.thrown = thrown;
    this.message = message;
  }

  public static Outcome returned(@Nullable Object value) {
    return new Outcome(value, null, null);
  }

  public static Outcome threw(String type, @Nullable String message) {
    return new Outcome(null, type, message);
  }
}
