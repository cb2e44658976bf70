package dev.holdfast.check.accept;

/** A failure that no new expected value can put right. The message says why, for the user. */
final class CannotAccept extends Exception {
  private static final long serialVersionUID = 1L;

  CannotAccept(String reason) {
    super(reason);
  }
}
