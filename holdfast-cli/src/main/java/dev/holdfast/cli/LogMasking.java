package dev.holdfast.cli;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.project.SecretResources;
import dev.holdfast.core.settings.SecretMasker;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Masks the logs and filtered resources under .holdfast when a command ends. Build tools, workers
 * and the user's commands write to them directly, so nothing can be masked on the way.
 */
final class LogMasking extends SimpleFileVisitor<Path> implements Runnable {
  private static final int MAX_LOG_DEPTH = 4;

  /** Some file systems round modification times down to two seconds. */
  private final long startMillis = System.currentTimeMillis() - 2000;

  private @Nullable SecretMasker masker;

  @Override
  public void run() {
    try {
      SecretResources.maskAll();
    } catch (IOException | BadInput e) {
      System.err.println("holdfast: cannot mask secrets in the filtered resources: " + e);
    }
    for (Path root : WorkFolder.getOpenedRoots()) {
      try {
        Files.walkFileTree(root, Set.of(), MAX_LOG_DEPTH, this);
      } catch (IOException | BadInput e) {
        System.err.println("holdfast: cannot mask secrets in the logs under " + root + ": " + e);
      }
    }
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
    if (attributes.isRegularFile()
        && attributes.size() > 0
        && file.toString().endsWith(".log")
        && attributes.lastModifiedTime().toMillis() >= startMillis) {
      masker = masker == null ? SecretMasker.forDirectory(Path.of("")) : masker;
      try {
        masker.maskFile(file);
      } catch (NoSuchFileException e) {
        return visitFileFailed(file, e);
      }
    }
    return FileVisitResult.CONTINUE;
  }

  /** Other shutdown hooks delete scratch files meanwhile. */
  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    return FileVisitResult.CONTINUE;
  }
}
