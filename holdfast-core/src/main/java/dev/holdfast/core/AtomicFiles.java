package dev.holdfast.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file whole or not at all. A place that cannot be written is {@link BadInput}. */
public final class AtomicFiles {
  private AtomicFiles() {}

  public static void write(Path file, String text) {
    write(file, text.getBytes(UTF_8));
  }

  /** Creates missing folders. An existing file keeps its permissions and any link to it. */
  public static void write(Path file, byte[] content) {
    try {
      boolean exists = Files.exists(file);
      Path target = exists ? file.toRealPath() : file.toAbsolutePath();
      if (exists && !Files.isRegularFile(target)) {
        throw new IOException("it is not a plain file");
      }
      Path temporary = target.resolveSibling(".holdfast-" + UUID.randomUUID() + ".tmp");
      Files.createDirectories(temporary.getParent());
      try {
        Files.write(temporary, content);
        if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
        }
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException e) {
      throw unwritable(file, e);
    }
  }

  /** Fails now, before long work, if files could not be written there later. Creates nothing. */
  public static void requireWritableFolder(Path folder) {
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    try {
      Files.delete(Files.createTempFile(existing, ".holdfast-", ".tmp"));
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
  }

  private static BadInput unwritable(Path place, IOException cause) {
    return new BadInput(
        "Cannot write to " + place + " (" + cause + ").",
        "Make that place writable, with room to spare, or name another.",
        cause);
  }
}
