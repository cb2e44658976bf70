package dev.holdfast.report.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.layout.JavaText;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds sources in folders and jars, by their names and the packages that they declare. */
final class SourceFiles implements Closeable {
  private static final Pattern PACKAGE = Pattern.compile("\\bpackage\\s+([\\w.$]+)");

  private final Map<String, List<Path>> byName = new HashMap<>();
  private final List<FileSystem> jars = new ArrayList<>();

  /**
   * @param edited when it was last saved, in epoch milliseconds; 0 for a file in a jar
   */
  record Source(String text, long edited) {}

  void add(Path folderOrJar) throws IOException {
    if (Files.isDirectory(folderOrJar)) {
      index(folderOrJar.toRealPath());
      return;
    }
    try {
      jars.add(FileSystems.newFileSystem(folderOrJar));
    } catch (IOException | ProviderNotFoundException e) {
      throw new BadInput(
          folderOrJar + " is neither a folder nor a jar.",
          "Name the folders or jars that hold the sources.",
          e);
    }
    index(jars.get(jars.size() - 1).getPath("/"));
  }

  /** Of several files that fit, the one that lies nearest to the compiled class. */
  Optional<Source> find(String sourcePath, Path compiled) throws IOException {
    int slash = sourcePath.lastIndexOf('/');
    String packageName = sourcePath.substring(0, Math.max(0, slash)).replace('/', '.');
    List<Path> files =
        new ArrayList<>(byName.getOrDefault(sourcePath.substring(slash + 1), List.of()));
    char[] place = compiled.toString().toCharArray();
    files.sort(
        Comparator.<Path, Boolean>comparing(file -> !file.endsWith(sourcePath))
            .thenComparing(file -> -Arrays.mismatch(file.toString().toCharArray(), place))
            .thenComparing(Path::toString));
    for (Path file : files) {
      String text = new String(Files.readAllBytes(file), UTF_8);
      Matcher declared = PACKAGE.matcher(JavaText.of(text).mask());
      if (packageName.equals(declared.find() ? declared.group(1) : "")) {
        boolean inJar = jars.contains(file.getFileSystem());
        return Optional.of(
            new Source(text, inJar ? 0 : Files.getLastModifiedTime(file).toMillis()));
      }
    }
    return Optional.empty();
  }

  private void index(Path root) throws IOException {
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            String name = String.valueOf(folder.getFileName());
            boolean isForeign = name.startsWith(".") || name.equals("node_modules");
            return isForeign && !folder.equals(root)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = String.valueOf(file.getFileName());
            if (name.endsWith(".java") && Files.isReadable(file)) {
              byName.computeIfAbsent(name, none -> new ArrayList<>()).add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  @Override
  public void close() throws IOException {
    for (FileSystem jar : jars) {
      jar.close();
    }
  }
}
