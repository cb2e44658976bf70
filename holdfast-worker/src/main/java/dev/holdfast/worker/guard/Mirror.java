package dev.holdfast.worker.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;

/**
 * A copy of a folder, made as it is used. A folder is filled when a path first leads into it; its
 * files stand there with the right size and time, and get their content when they are opened. Links
 * to the originals would be cheaper, but code that walks a tree or resolves a path would notice.
 */
final class Mirror {
  private final Path root;

  /** Stand-ins, each with its original. */
  private final Map<Path, Path> folders = new HashMap<>();

  private final Map<Path, Path> files = new HashMap<>();

  Mirror(Path original, Path root) throws IOException {
    this.root = root;
    folders.put(root, original.toRealPath());
    fill(root);
  }

  /** Makes the path and its children exist, if they do in the original. */
  synchronized void reveal(Path absolute) {
    if (!absolute.startsWith(root)) {
      return;
    }
    Path parent = absolute.getParent();
    if (parent != null) {
      reveal(parent);
    }
    fill(absolute.normalize());
  }

  /** Also gives a file its content. */
  synchronized void fetch(Path absolute) {
    reveal(absolute);
    Path standIn = absolute.normalize();
    Path original = files.remove(standIn);
    if (original != null) {
      try {
        Files.copy(original, standIn, REPLACE_EXISTING, COPY_ATTRIBUTES);
      } catch (IOException unreadable) {
        // A missing file fails to open, as the original would; the stand-in would read as zeros.
        standIn.toFile().delete();
      }
    }
  }

  /** Completes everything below the path, which is about to move. */
  synchronized void fetchTree(Path absolute) {
    fetch(absolute);
    if (absolute.startsWith(root) && Files.isDirectory(absolute, NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(absolute)) {
        for (Path child : children) {
          fetchTree(child);
        }
      } catch (IOException unreadable) {
        // Stand-ins are readable, so there are none in it.
      }
    }
  }

  private void fill(Path folder) {
    Path original = folders.remove(folder);
    if (original == null) {
      return;
    }
    try (DirectoryStream<Path> children = Files.newDirectoryStream(original)) {
      for (Path child : children) {
        if (!child.endsWith(".git") && !child.endsWith(".holdfast")) {
          addStandIn(child, folder.resolve(child.getFileName()));
        }
      }
    } catch (IOException unreadable) {
      // The program could not have listed it either.
    }
  }

  private void addStandIn(Path child, Path standIn) {
    try {
      Path original = child.toRealPath();
      BasicFileAttributes about = Files.readAttributes(original, BasicFileAttributes.class);
      // A link to a folder above it, or the scratch folder itself, would make the copy endless.
      boolean endless =
          (!original.equals(child) && child.startsWith(original)) || original.equals(root);
      if (about.isDirectory() && !endless) {
        folders.put(Files.createDirectory(standIn), original);
      } else if (about.isRegularFile()) {
        try (RandomAccessFile sparse = new RandomAccessFile(standIn.toFile(), "rw")) {
          sparse.setLength(about.size());
        }
        files.put(standIn, original);
        Files.setLastModifiedTime(standIn, about.lastModifiedTime());
      }
    } catch (IOException unreachable) {
      // A dangling link, or a file that has just gone.
    }
  }
}
