package dev.holdfast.worker.trace;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** The program's class files, read once however many class loaders define them. */
public final class ClassPath {
  /** A class file and where it came from. */
  public static final class ClassFile {
    public final byte[] bytes;
    final URL source;
    final @Nullable Manifest manifest;

    private @Nullable String superName;

    /** As a class file spells it. */
    String superName() {
      if (superName == null) {
        superName = new ClassReader(bytes).getSuperName();
      }
      return superName;
    }

    private ClassFile(byte[] bytes, URL source, @Nullable Manifest manifest) {
      this.bytes = bytes;
      this.source = source;
      this.manifest = manifest;
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Optional<ClassFile>> files = new ConcurrentHashMap<>();

  private ClassPath() {}

  public static ClassPath empty() {
    return new ClassPath();
  }

  public ClassPath(List<String> paths) throws IOException {
    this(paths, (int) Double.parseDouble(System.getProperty("java.specification.version")));
  }

  /** Reads multi-release jars as a JVM of the feature version {@code release} does. */
  public ClassPath(List<String> paths, int release) throws IOException {
    for (String path : paths) {
      File file = new File(path);
      if (file.exists()) {
        entries.add(new Entry(file, release));
      }
    }
  }

  public List<String> paths() {
    return entries.stream().map(entry -> entry.file.getAbsolutePath()).collect(Collectors.toList());
  }

  URL[] urls() {
    return entries.stream().map(entry -> entry.url).toArray(URL[]::new);
  }

  public @Nullable ClassFile find(String className) {
    return files.computeIfAbsent(className, this::read).orElse(null);
  }

  private Optional<ClassFile> read(String className) {
    String path = className.replace('.', '/') + ".class";
    try {
      for (Entry entry : entries) {
        byte[] bytes = entry.read(path);
        if (bytes != null) {
          return Optional.of(new ClassFile(bytes, entry.url, entry.manifest));
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Entry {
    private final File file;
    private final URL url;
    private final @Nullable JarFile jar;
    private final @Nullable Manifest manifest;

    /** The folders to look in: a multi-release jar's versions that this JVM runs, then its root. */
    private final List<String> prefixes = new ArrayList<>();

    Entry(File file, int maxRelease) throws IOException {
      this.file = file;
      url = file.toURI().toURL();
      jar = file.isDirectory() ? null : new JarFile(file, false);
      manifest = jar == null ? null : jar.getManifest();
      if (manifest != null
          && Boolean.parseBoolean(manifest.getMainAttributes().getValue("Multi-Release"))) {
        for (int release = maxRelease; release > 8; release--) {
          prefixes.add("META-INF/versions/" + release + "/");
        }
      }
      prefixes.add("");
    }

    byte @Nullable [] read(String path) throws IOException {
      if (jar == null) {
        File classFile = new File(file, path);
        return classFile.isFile() ? Files.readAllBytes(classFile.toPath()) : null;
      }
      for (String prefix : prefixes) {
        JarEntry entry = jar.getJarEntry(prefix + path);
        if (entry != null) {
          try (InputStream in = jar.getInputStream(entry)) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] chunk = new byte[8192];
            for (int count; (count = in.read(chunk)) > 0; ) {
              bytes.write(chunk, 0, count);
            }
            return bytes.toByteArray();
          }
        }
      }
      return null;
    }
  }
}
