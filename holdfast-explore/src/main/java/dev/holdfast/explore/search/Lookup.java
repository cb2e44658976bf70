package dev.holdfast.explore.search;

import dev.holdfast.worker.guard.LookupListener.Kind;
import dev.holdfast.worker.protocol.Message;

/** A class, resource or variable that the searched code looked up by name, present or not. */
public final class Lookup implements Message {
  private static final long serialVersionUID = 1L;

  public final Kind kind;
  public final String name;

  /** For {@link Kind#LOAD_CLASS}, the class whose code was running; otherwise empty. */
  public final String caller;

  public Lookup(Kind kind, String name, String caller) {
    this.kind = kind;
    this.name = name;
    this.caller = caller;
  }
}
