package dev.holdfast.runtime.state;

/** An object cannot be described; the message becomes the reason of an OPAQUE node. */
final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1;

  static final String TOO_BIG = "it is past the size limit";

  Unreadable(String reason) {
    super(reason, null, false, false);
  }
}
