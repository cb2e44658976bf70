package dev.holdfast.golden.run;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.holdfast.core.WorkFolder;
import dev.holdfast.worker.guard.FileTrees;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A private copy of a folder of cases. Between cases it undoes only what changed, because copying
 * every sibling for every case would make a run's time grow with the square of its size.
 */
final class FolderCopy implements Closeable {
  private static final Set<String> LEFT_OUT = Set.of(".git", ".hg", ".svn", WorkFolder.NAME);

  /** Up to this many files, looking at each is as quick as being told. */
  private static final int FEW_FILES = 32;

  private record Stamp(
      Object key, Set<PosixFilePermission> permissions, @Nullable FileTime modified, long size) {
    boolean isFolder() {
      return modified == null;
    }
  }

  private final Path original;
  private final Path copy;
  private final Set<Path> hidden;
  private final Map<Path, Stamp> stamps = new HashMap<>();
  private @Nullable Changes changes;

  /** Fills the empty folder {@code copy} with all of the original but the hidden files. */
  FolderCopy(Path original, Path copy, Set<Path> hidden, Path marker) throws IOException {
    this.original = original;
    this.copy = copy;
    this.hidden = hidden;
    copyChildren(original, copy);
    if (Changes.ARE_REPORTED && stamps.size() > FEW_FILES) {
      try {
        changes = new Changes(marker);
        watchFolders(changes);
      } catch (IOException systemLimitOnWatches) {
        close();
      }
    }
  }

  Path original() {
    return original;
  }

  void undoChanges() throws IOException, InterruptedException {
    Set<Path> touched = changes == null ? null : changes.take().orElse(null);
    boolean lookAtAll =
        touched == null
            || touched.stream()
                .map(stamps::get)
                .anyMatch(stamp -> stamp != null && stamp.isFolder());
    if (!lookAtAll) {
      for (Path path : requireNonNull(touched)) {
        restore(path);
      }
      return;
    }
    // In this order a folder is restored before what is in it.
    for (Path path : new TreeSet<>(stamps.keySet())) {
      restore(path);
    }
    for (Path folder : folders()) {
      for (Path path : FileTrees.children(folder)) {
        if (!stamps.containsKey(path)) {
          FileTrees.delete(path);
        }
      }
    }
    if (changes != null) {
      watchFolders(changes);
    }
  }

  private void restore(Path path) throws IOException {
    Stamp expected = stamps.get(path);
    if (expected == null) {
      FileTrees.delete(path);
    } else if (!Files.exists(path, NOFOLLOW_LINKS) || !expected.equals(stamp(path))) {
      FileTrees.delete(path);
      copyEntry(original.resolve(copy.relativize(path)), path);
    }
  }

  private void copyChildren(Path from, Path to) throws IOException {
    for (Path child : FileTrees.children(from)) {
      if (!hidden.contains(child)
          && !LEFT_OUT.contains(String.valueOf(child.getFileName()))
          && !copy.startsWith(child)) {
        copyEntry(child, to.resolve(child.getFileName()));
      }
    }
  }

  private void copyEntry(Path from, Path to) throws IOException {
    if (Files.isRegularFile(from)) {
      // The old time of modification is what shows a later write, however soon it comes.
      Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES);
    } else if (Files.isDirectory(from, NOFOLLOW_LINKS)) {
      copyChildren(from, Files.createDirectory(to));
    } else {
      Files.createSymbolicLink(to, from);
    }
    stamps.put(to, stamp(to));
  }

  private static Stamp stamp(Path path) throws IOException {
    PosixFileAttributes file =
        Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
    return file.isDirectory()
        ? new Stamp(file.fileKey(), file.permissions(), null, 0)
        : new Stamp(file.fileKey(), file.permissions(), file.lastModifiedTime(), file.size());
  }

  private List<Path> folders() {
    List<Path> folders = new ArrayList<>(List.of(copy));
    stamps.forEach(
        (path, stamp) -> {
          if (stamp.isFolder()) {
            folders.add(path);
          }
        });
    return folders;
  }

  private void watchFolders(Changes watcher) throws IOException {
    for (Path folder : folders()) {
      watcher.watch(folder);
    }
  }

  @Override
  public void close() throws IOException {
    if (changes != null) {
      changes.close();
      changes = null;
    }
  }
}
