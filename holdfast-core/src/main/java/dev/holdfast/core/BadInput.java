package dev.holdfast.core;

import org.jspecify.annotations.Nullable;

/** Something the user can put right. Ends the command with status 2 and no stack trace. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInput(String problem, String nextMove) {
    this(problem, nextMove, null);
  }

  public BadInput(String problem, String nextMove, @Nullable Throwable cause) {
    super(problem + System.lineSeparator() + nextMove, cause);
  }

  public static BadInput diskFull(String detail) {
    return new BadInput("The disk is full (" + detail + ").", "Make room, then run this again.");
  }
}
