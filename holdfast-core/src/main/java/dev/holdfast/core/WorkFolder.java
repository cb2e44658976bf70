package dev.holdfast.core;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.holdfast.worker.guard.FileTrees;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The project's .holdfast folder, which holds working data and ignores itself in git. */
public final class WorkFolder {
  public static final String NAME = ".holdfast";

  private static final Set<Path> OPENED_ROOTS = ConcurrentHashMap.newKeySet();

  private final Path root;

  private WorkFolder(Path root) {
    this.root = root;
  }

  /** Opens the work folder of a project, creating it on first use. */
  public static WorkFolder in(Path projectFolder) {
    Path root = projectFolder.toAbsolutePath().resolve(NAME);
    AtomicFiles.requireWritableFolder(root);
    if (!Files.exists(root.resolve(".gitignore"))) {
      AtomicFiles.write(root.resolve(".gitignore"), "*\n");
    }
    OPENED_ROOTS.add(root.normalize());
    return new WorkFolder(root);
  }

  /** The roots that this process has opened. */
  public static Set<Path> getOpenedRoots() {
    return Set.copyOf(OPENED_ROOTS);
  }

  public Path root() {
    return root;
  }

  /** A folder inside, created if missing. */
  public Path folder(String name) throws IOException {
    return Files.createDirectories(root.resolve(name));
  }

  /** A folder inside, with whatever an earlier command left there removed. */
  public Path emptyFolder(String name) throws IOException {
    FileTrees.delete(root.resolve(name));
    return folder(name);
  }

  /** Keeps other commands from the same activity until closed, or until this process ends. */
  public Closeable lock(String activity) throws IOException {
    FileChannel channel = FileChannel.open(root.resolve(activity + ".lock"), CREATE, WRITE);
    if (channel.tryLock() == null) {
      channel.close();
      throw new BadInput(
          "Another holdfast command is using " + root + ".",
          "Wait for it to finish, then run this one again.");
    }
    return channel;
  }
}
