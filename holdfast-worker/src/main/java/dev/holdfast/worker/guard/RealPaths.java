package dev.holdfast.worker.guard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds where an absolute path really leads, even if nothing is there yet. */
final class RealPaths {
  /** More than any operating system follows. */
  private static final int MAX_LINKS = 64;

  private RealPaths() {}

  /** The file that opening the path would reach. */
  static Path ofTarget(Path path) {
    return target(path, new int[] {MAX_LINKS});
  }

  /** The folder entry that deleting the path would remove: a last link is not followed. */
  static Path ofEntry(Path path) {
    return entry(path, new int[] {MAX_LINKS});
  }

  private static Path entry(Path path, int[] linksLeft) {
    Path parent = path.getParent();
    return parent == null
        ? path
        : target(parent, linksLeft).resolve(path.getFileName()).normalize();
  }

  private static Path target(Path path, int[] linksLeft) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path entry = entry(path, linksLeft);
      try {
        return Files.isSymbolicLink(entry) && linksLeft[0]-- > 0
            ? target(entry.resolveSibling(Files.readSymbolicLink(entry)), linksLeft)
            : entry;
      } catch (IOException linkIsGone) {
        return entry;
      }
    }
  }
}
