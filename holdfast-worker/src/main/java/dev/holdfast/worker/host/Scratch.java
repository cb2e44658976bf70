package dev.holdfast.worker.host;

import dev.holdfast.worker.guard.Guards;
import java.nio.file.Path;

/** The worker's working folder, which also holds its java.io.tmpdir and user.home. */
public final class Scratch {
  private Scratch() {}

  /** Absolute, with no links in it. */
  public static Path folder() {
    return Guards.scratch().path();
  }

  /** Empties the folder in place and ends a mirror. Nearly free when nothing was written. */
  public static void empty() {
    Guards.scratch().empty();
  }

  /**
   * Empties the folder, then lets it stand in for the given one, without .git and .holdfast. Files
   * are copied when they are first opened, so the original may be large and is never changed.
   */
  public static void mirror(Path workingFolder) {
    Guards.scratch().mirror(workingFolder);
  }
}
