package dev.holdfast.walk.page;

import dev.holdfast.core.BadInput;
import java.net.URI;

/** The starting page did not load. */
public final class Unreachable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unreachable(String reason) {
    super(reason);
  }

  public BadInput asBadInput(URI start) {
    return new BadInput(
        "Cannot open " + start + ": " + getMessage() + ".",
        "Start the server, and check the address.",
        this);
  }
}
