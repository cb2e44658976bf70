package dev.holdfast.core;

import java.util.Objects;

/** Which Holdfast this is. */
public final class Version {
  /** Only a jar's manifest knows it. */
  public static final String OF_HOLDFAST =
      Objects.requireNonNullElse(
          Version.class.getPackage().getImplementationVersion(), "unpackaged");

  private Version() {}
}
