package dev.holdfast.core.program;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.zip.CRC32;

/** Reads many of an index's classes, and opens each jar once. */
public final class ClassFiles implements Closeable {
  private final ClassIndex index;
  private final Map<Path, JarFile> jars = new HashMap<>();

  public ClassFiles(ClassIndex index) {
    this.index = index;
  }

  public static long checksum(byte[] classFile) {
    CRC32 crc = new CRC32();
    crc.update(classFile);
    return crc.getValue();
  }

  /** The checksums of the included classes, by binary name. */
  public static Map<String, Long> checksums(ClassIndex index, Predicate<String> included)
      throws IOException {
    Map<String, Long> checksums = new TreeMap<>();
    try (ClassFiles files = new ClassFiles(index)) {
      for (String name : index.names().stream().filter(included).toList()) {
        checksums.put(name, checksum(files.read(name)));
      }
    }
    return checksums;
  }

  /** The class file, or the jar that holds it. The name must be in the index. */
  public Path fileOf(String className) {
    Path home = index.homeOf(className);
    return Files.isDirectory(home) ? home.resolve(pathOf(className)) : home;
  }

  public byte[] read(String className) throws IOException {
    Path home = index.homeOf(className);
    JarFile jar = jars.get(home);
    if (jar == null && Files.isDirectory(home)) {
      return Files.readAllBytes(home.resolve(pathOf(className)));
    } else if (jar == null) {
      jar = ClassIndex.openJar(home, index.getRelease());
      jars.put(home, jar);
    }
    try (InputStream in = jar.getInputStream(jar.getEntry(pathOf(className)))) {
      return in.readAllBytes();
    }
  }

  /**
   * Reads the variant of a multi-release class whose checksum is known, or else the one for the
   * index's release.
   */
  public byte[] readMatching(String className, LongPredicate isKnownChecksum) throws IOException {
    for (int release : index.findReleases(className)) {
      try (ClassFiles files = new ClassFiles(index.forRelease(release))) {
        byte[] variant = files.read(className);
        if (isKnownChecksum.test(checksum(variant))) {
          return variant;
        }
      }
    }
    return read(className);
  }

  private static String pathOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  @Override
  public void close() throws IOException {
    for (JarFile jar : jars.values()) {
      jar.close();
    }
  }
}
