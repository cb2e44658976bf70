package dev.holdfast.runtime.state;

import org.jspecify.annotations.Nullable;

/** Lets the taker of a {@link Snapshot} say where it stops. */
public interface Boundary {
  /**
   * A STUB, CONSTANT or OPAQUE node to stand for the object, or null to have it read. Asked once
   * for each distinct object that is not a string or a boxed primitive.
   */
  @Nullable Node known(Object live);
}
