package dev.holdfast.suite;

/** The suite itself is written wrongly: no runner, an unbalanced group, a bad specifier. */
public final class UsageError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UsageError(String message) {
    super(message);
  }
}
