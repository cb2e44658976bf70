package dev.holdfast.worker.guard;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The worker's working folder: the one place where the code under test may write. */
public final class ScratchFolder {
  /** Relative names of java.io.tmpdir and user.home, in a folder that a mirror leaves out. */
  public static final String TEMP = ".holdfast/tmp";

  public static final String HOME = ".holdfast/home";

  private final Path path;
  private volatile boolean written;
  private volatile @Nullable Mirror mirror;

  ScratchFolder(Path path) {
    this.path = path;
  }

  /** Lays out an empty scratch folder. */
  public static void create(Path folder) throws IOException {
    Files.createDirectories(folder.resolve(TEMP));
    Files.createDirectories(folder.resolve(HOME));
  }

  public Path path() {
    return path;
  }

  /** Removes all that was written or mirrored. */
  public void empty() {
    if (written) {
      reset(null);
    }
  }

  /** Whether anything was written since it was last emptied. */
  public boolean wasWritten() {
    return written;
  }

  /** Empties the folder, then makes it look like a copy of the original. */
  public void mirror(Path original) {
    reset(original);
  }

  private synchronized void reset(@Nullable Path original) {
    Mode mode = Mode.current();
    boolean before = mode.checking;
    mode.checking = true;
    try {
      mirror = null;
      written = original != null;
      deleteAllBut(path, Arrays.asList(path.resolve(TEMP), path.resolve(HOME)));
      create(path);
      if (original != null) {
        mirror = new Mirror(original, path);
      }
    } catch (IOException e) {
      written = true;
      throw new UncheckedIOException(e);
    } finally {
      mode.checking = before;
    }
  }

  /** Removing and making folders would be most of the cost of a run that writes one file. */
  private static void deleteAllBut(Path folder, List<Path> kept) throws IOException {
    for (Path child : FileTrees.children(folder)) {
      if (kept.stream().anyMatch(each -> each.startsWith(child))
          && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)
          && Files.isWritable(child)
          && Files.isReadable(child)) {
        deleteAllBut(child, kept);
      } else {
        FileTrees.delete(child);
      }
    }
  }

  void markWritten() {
    written = true;
  }

  boolean isMirroring() {
    return mirror != null;
  }

  void reveal(Path absolute) {
    Mirror current = mirror;
    if (current != null) {
      current.reveal(absolute);
    }
  }

  void fetch(Path absolute) {
    Mirror current = mirror;
    if (current != null) {
      current.fetch(absolute);
    }
  }

  void fetchTree(Path absolute) {
    Mirror current = mirror;
    if (current != null) {
      current.fetchTree(absolute);
    }
  }
}
