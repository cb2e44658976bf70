package dev.holdfast.worker.walk;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.function.Predicate;

/** An uncaught exception, a failed assert, or a run that does not end. */
public final class Failure implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * The exception's class and the method that it came out of. It outlives edits that move lines.
   */
  public final String identity;

  /** The file and line; empty if unknown. */
  public final String place;

  public final String message;

  private Failure(String identity, String place, String message) {
    this.identity = identity;
    this.place = place;
    this.message = message;
  }

  static Failure hang() {
    return new Failure("hang", "", "Hang: the program neither ended nor asked for input");
  }

  static Failure of(Throwable thrown, Predicate<String> isProgramClass) {
    boolean isWrapper = thrown instanceof ExceptionInInitializerError && thrown.getCause() != null;
    Throwable cause = isWrapper ? requireNonNull(thrown.getCause()) : thrown;
    String type = cause.getClass().getName();
    String text = cause.getMessage() == null ? "" : ": " + cause.getMessage().split("\\R", 2)[0];
    String message =
        cause instanceof AssertionError ? "Failed assertion" + text : "Uncaught " + type + text;
    for (StackTraceElement frame : cause.getStackTrace()) {
      // Where a stack overflows is a matter of chance.
      if (isProgramClass.test(frame.getClassName()) && !(cause instanceof StackOverflowError)) {
        String place = frame.getFileName() + ":" + frame.getLineNumber();
        return new Failure(
            type + " in " + frame.getClassName() + "#" + frame.getMethodName(),
            place,
            message + " (at " + place + ")");
      }
    }
    return new Failure(type, "", message);
  }

  /** Equal for two failures from one place in one version of the program. */
  public String key() {
    return identity + " " + place;
  }
}
