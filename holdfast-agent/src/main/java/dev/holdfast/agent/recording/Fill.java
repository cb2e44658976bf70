package dev.holdfast.agent.recording;

import org.jspecify.annotations.Nullable;

/** A collaborator set a field of one of its arguments, as a repository gives an entity its id. */
public final class Fill {
  public final int argument;

  /** As a Node keys it. */
  public final String field;

  public final @Nullable Object value;

  public Fill(int argument, String field, @Nullable Object value) {
    this.argument = argument;
    this.field = field;
    this.value = value;
  }

  public Fill withValue(@Nullable Object other) {
    return new Fill(argument, field, other);
  }
}
