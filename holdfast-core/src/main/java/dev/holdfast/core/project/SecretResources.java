package dev.holdfast.core.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.settings.SecretMasker;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The filtered and generated resources that contain a secret. Tests need them in clear, so those
 * under .holdfast are in clear while a command runs, and masked when it ends. The next command
 * restores them from the encrypted description of the build.
 */
public final class SecretResources {
  private static final long MAX_TEXT_BYTES = 4 << 20;

  /** By lock file. Each holds a shared lock, as other processes read the same files. */
  private static final Map<Path, FileChannel> USAGE_LOCKS = new HashMap<>();

  private static final Map<Path, Resource> ORIGINALS = new HashMap<>();
  private static final Map<Path, Resource> COPIES = new HashMap<>();

  /** {@code file} is where the build wrote it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Resource(Path file, byte[] content, String maskedText) {}

  private SecretResources() {}

  /** Keeps other processes from masking the resources of {@code root} until this one ends. */
  static synchronized void acquire(Path root) throws IOException {
    Path file = WorkFolder.in(root).root().resolve("resources.lock");
    if (!USAGE_LOCKS.containsKey(file)) {
      FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
      USAGE_LOCKS.put(file, channel);
      channel.lock(0, Long.MAX_VALUE, true);
    }
  }

  /** Searches the resources that the build has just written. */
  static List<Resource> findAll(Project project) throws IOException {
    List<Resource> found = new ArrayList<>();
    SecretMasker masker = SecretMasker.forDirectory(project.root());
    for (BuildModule module : project.modules()) {
      for (SourceSet set : module.sourceSets()) {
        for (FileSet files : set.resources()) {
          if (ProjectReader.isGenerated(files.root(), project)) {
            for (Path file : files.files()) {
              byte[] content =
                  Files.size(file) > MAX_TEXT_BYTES ? new byte[0] : Files.readAllBytes(file);
              String text = new String(content, UTF_8);
              String masked = text.indexOf(0) < 0 ? masker.mask(text) : text;
              if (!masked.equals(text)) {
                found.add(new Resource(file, content, masked));
              }
            }
          }
        }
      }
    }
    return found;
  }

  /** Writes those of {@code resources} in clear that an earlier command has masked. */
  static synchronized void restore(List<Resource> resources) throws IOException {
    for (Resource resource : resources) {
      ORIGINALS.put(resource.file(), resource);
      replaceContent(resource.file(), resource.maskedText().getBytes(UTF_8), resource.content());
    }
  }

  /** Has {@code copy} masked too, if {@code original} is one of these resources. */
  public static synchronized void registerCopy(Path original, Path copy) {
    Resource resource = ORIGINALS.get(original);
    if (resource != null) {
      COPIES.put(copy, resource);
    }
  }

  /** Masks this process's copies, and the originals unless another process is using them. */
  public static synchronized void maskAll() throws IOException {
    List<FileChannel> exclusiveLocks = new ArrayList<>();
    try {
      mask(COPIES);
      for (Map.Entry<Path, FileChannel> usage : USAGE_LOCKS.entrySet()) {
        usage.getValue().close();
        if (Files.exists(usage.getKey())) {
          FileChannel channel = FileChannel.open(usage.getKey(), WRITE);
          exclusiveLocks.add(channel);
          if (channel.tryLock() == null) {
            return;
          }
        }
      }
      mask(ORIGINALS);
    } finally {
      USAGE_LOCKS.clear();
      for (FileChannel channel : exclusiveLocks) {
        channel.close();
      }
    }
  }

  private static void mask(Map<Path, Resource> resourcesByFile) throws IOException {
    for (Map.Entry<Path, Resource> entry : resourcesByFile.entrySet()) {
      Resource resource = entry.getValue();
      replaceContent(entry.getKey(), resource.content(), resource.maskedText().getBytes(UTF_8));
    }
  }

  /** A file in the build's own directory is left as it is. */
  private static void replaceContent(Path file, byte[] expected, byte[] replacement)
      throws IOException {
    if (file.toString().contains(File.separator + WorkFolder.NAME + File.separator)
        && Files.isRegularFile(file)
        && Arrays.equals(Files.readAllBytes(file), expected)) {
      AtomicFiles.write(file, replacement);
    }
  }
}
