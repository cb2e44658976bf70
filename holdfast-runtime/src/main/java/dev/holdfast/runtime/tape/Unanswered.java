package dev.holdfast.runtime.tape;

/**
 * The code sent a played connection a question that the tape has no answer to, or asked what no
 * test can repeat.
 */
public final class Unanswered extends AssertionError {
  private static final long serialVersionUID = 1L;

  public Unanswered(String message) {
    super(message);
  }
}
