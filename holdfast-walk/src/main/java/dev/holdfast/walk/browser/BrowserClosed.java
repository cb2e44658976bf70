package dev.holdfast.walk.browser;

import dev.holdfast.core.BadInput;

/** The browser has ended, as when its window is closed or the user presses Ctrl-C. */
public final class BrowserClosed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BrowserClosed() {
    super("The browser was closed.");
  }

  public BadInput asBadInput() {
    return new BadInput("The browser was closed.", "Leave it open until Holdfast is done.", this);
  }
}
