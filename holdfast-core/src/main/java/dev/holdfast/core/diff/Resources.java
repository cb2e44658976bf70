package dev.holdfast.core.diff;

import dev.holdfast.core.program.ClassIndex;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/** The files other than classes on one build's class path. */
final class Resources implements Closeable {
  /** What a build tool writes about the build, documentation, and what fat jars nest. */
  private static final Pattern IGNORED =
      Pattern.compile(
          "(?i).*\\.(class|java|kt|kotlin_module)"
              + "|META-INF/(maven/.*|sbom/.*|versions/.*|licenses?/.*|INDEX\\.LIST|jandex\\.idx|build-info\\.properties|[^/]*\\.(SF|RSA|DSA|EC)"
              + "|(additional-)?spring-configuration-metadata\\.json)"
              + "|(META-INF/)?(?-i:([\\w-]+[-_])?(LICEN[CS]E|NOTICE|README|DEPENDENCIES|COPYRIGHT|CHANGELOG)[^/]*)"
              + "|META-INF/(license|notice)\\.txt"
              + "|git\\.properties|(.*/)?(package\\.html|\\.gitkeep|\\.DS_Store)"
              + "|(BOOT|WEB)-INF/(classes/.*|lib(-provided)?/.*|[^/]*\\.idx)");

  private static final Set<String> IGNORED_DIRECTORIES = Set.of(".git", ".holdfast");

  private final ClassIndex index;
  private final Map<Path, JarFile> jars = new HashMap<>();

  Resources(ClassIndex index) {
    this.index = index;
  }

  /** The resource names in one entry of the class path. */
  List<String> listNames(Path entry) throws IOException {
    List<String> names = new ArrayList<>();
    if (Files.isDirectory(entry)) {
      addFiles(entry, names);
    } else {
      openJar(entry)
          .versionedStream()
          .filter(each -> !each.isDirectory())
          .map(JarEntry::getName)
          .forEach(names::add);
    }
    names.removeIf(name -> IGNORED.matcher(name).matches());
    return names;
  }

  /** Each copy of the resource, in the order of {@code ClassLoader.getResources}. */
  List<ByteBuffer> readAll(String name) throws IOException {
    List<ByteBuffer> copies = new ArrayList<>();
    for (Path entry : index.classPath()) {
      if (Files.isDirectory(entry)) {
        File file = new File(entry.toFile(), name);
        if (file.isFile()) {
          copies.add(ByteBuffer.wrap(Files.readAllBytes(file.toPath())));
        }
      } else if (openJar(entry).getJarEntry(name) != null) {
        try (InputStream content =
            openJar(entry).getInputStream(openJar(entry).getJarEntry(name))) {
          copies.add(ByteBuffer.wrap(content.readAllBytes()));
        }
      }
    }
    return copies;
  }

  private void addFiles(Path root, List<String> names) throws IOException {
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            return !directory.equals(root)
                    && IGNORED_DIRECTORIES.contains(directory.getFileName().toString())
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!index.classPath().contains(file)) {
              names.add(root.relativize(file).toString().replace(File.separatorChar, '/'));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadableOrLoop) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private JarFile openJar(Path path) throws IOException {
    JarFile jar = jars.get(path);
    if (jar == null) {
      jar = ClassIndex.openJar(path, index.getRelease());
      jars.put(path, jar);
    }
    return jar;
  }

  @Override
  public void close() throws IOException {
    for (JarFile jar : jars.values()) {
      jar.close();
    }
  }
}
