package dev.holdfast.core.project;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Some files under a folder, or one file.
 *
 * @param target for resources, the folder on the class path that they are copied to
 */
public record FileSet(
    Path root, List<String> includes, List<String> excludes, @Nullable String target) {

  public static FileSet of(Path root, String... includes) {
    return new FileSet(root, List.of(includes), List.of(), null);
  }

  /** The files that exist now, sorted. */
  public List<Path> files() throws IOException {
    PathPatterns patterns = new PathPatterns(includes, excludes);
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        depth(),
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && patterns.test(nameOf(file))) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            // An editor's temporary file can vanish between the listing and the look.
            return Files.exists(file) ? super.visitFileFailed(file, e) : FileVisitResult.CONTINUE;
          }
        });
    Collections.sort(files);
    return files;
  }

  /** The path of a file below the root, with forward slashes. */
  public String nameOf(Path file) {
    return root.relativize(file).toString().replace(File.separatorChar, '/');
  }

  /** Builds often take LICENSE from the project's top folder; that needs no walk through .git. */
  private int depth() {
    return includes.stream()
        .mapToInt(
            p ->
                p.contains("**") || p.endsWith("/") ? Integer.MAX_VALUE : p.split("[/\\\\]").length)
        .max()
        .orElse(Integer.MAX_VALUE);
  }
}
