package dev.holdfast.explore.search;

import dev.holdfast.worker.protocol.Message;

/** The search of a class is over, and all its drafts are sent. More time would not change them. */
public final class Settled implements Message {
  private static final long serialVersionUID = 1L;

  public final String className;

  public Settled(String className) {
    this.className = className;
  }
}
