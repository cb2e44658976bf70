package dev.holdfast.golden.run;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.holdfast.worker.guard.FileTrees;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The folder that one case at a time runs in. It is a copy of the case's folder, under folders of
 * links that give {@code ../x} its usual meaning. It never moves, as a JVM cannot change folder.
 */
final class Scratch implements Closeable {
  private static final String LEVEL = "case.d";

  private final Path root;
  private final Path folder;
  private final Set<Path> hidden;

  /** For each folder of links, the real folder that it shows now. */
  private final Map<Path, Path> shown = new HashMap<>();

  private final int levels;
  private final Map<String, Object> identity;
  private @Nullable FolderCopy copy;

  /** The levels say how far up {@code ..} reaches. */
  Scratch(int levels, Set<Path> hidden) throws IOException {
    this.levels = levels;
    this.hidden = hidden;
    root = Files.createTempDirectory("holdfast-golden").toRealPath();
    Files.createDirectory(root.resolve("markers"));
    folder = Files.createDirectories(root.resolve((LEVEL + "/").repeat(levels + 1)));
    FileTrees.deleteContents(folder);
    identity = identity();
  }

  Path folder() {
    return folder;
  }

  /** A file out of the program's sight, for its standard input. */
  Path inputFile() {
    return root.resolve("stdin");
  }

  Path getAgentJar() {
    return root.resolve("agent.jar");
  }

  boolean isIntact() {
    try {
      return identity.equals(identity());
    } catch (IOException gone) {
      return false;
    }
  }

  private Map<String, Object> identity() throws IOException {
    return Files.readAttributes(folder, "posix:fileKey,permissions", NOFOLLOW_LINKS);
  }

  /** Makes the folder a clean copy of the original. */
  void reset(Path original) throws IOException, InterruptedException {
    if (copy != null && copy.original().equals(original)) {
      copy.undoChanges();
      return;
    }
    closeCopy();
    FileTrees.deleteContents(folder);
    copy = new FolderCopy(original, folder, hidden, root.resolve("markers/marker"));
    Path links = folder;
    Path real = original;
    for (int level = 0; level < levels && real.getParent() != null; level++) {
      links = requireNonNull(links.getParent());
      real = real.getParent();
      if (!real.equals(shown.put(links, real))) {
        link(links, real);
      }
    }
  }

  private static void link(Path links, Path real) throws IOException {
    for (Path old : FileTrees.children(links)) {
      if (!old.endsWith(LEVEL)) {
        FileTrees.delete(old);
      }
    }
    for (Path entry : Files.isReadable(real) ? FileTrees.children(real) : List.<Path>of()) {
      if (!entry.endsWith(LEVEL)) {
        Files.createSymbolicLink(links.resolve(entry.getFileName()), entry);
      }
    }
  }

  private void closeCopy() throws IOException {
    if (copy != null) {
      copy.close();
      copy = null;
    }
  }

  @Override
  public void close() throws IOException {
    closeCopy();
    FileTrees.delete(root);
  }
}
