package dev.holdfast.core.program;

import dev.holdfast.core.WorkFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Unpacks the classes and libraries of Spring Boot jars and of WARs into the work folder. */
final class FatJars {
  static final List<String> LAYOUTS = List.of("BOOT-INF", "WEB-INF");

  private static final Pattern NESTED =
      Pattern.compile(
          "(?:"
              + String.join("|", LAYOUTS)
              + ")/(?:(classes)/.*[^/]|lib(?:-provided)?/[^/]+\\.jar)");

  private FatJars() {}

  /** The nested class path, own classes first; empty for a plain jar. */
  static List<Path> unpack(JarFile jar, WorkFolder work) throws IOException {
    List<JarEntry> nested =
        jar.stream().filter(entry -> NESTED.matcher(entry.getName()).matches()).toList();
    if (nested.isEmpty()) {
      return List.of();
    }
    String name =
        Path.of(jar.getName()).getFileName() + "-%08x".formatted(jar.getName().hashCode());
    Path folder = work.emptyFolder("unpacked/" + name);
    Set<Path> classPath = new LinkedHashSet<>();
    LAYOUTS.forEach(layout -> classPath.add(folder.resolve(layout + "/classes")));
    for (JarEntry entry : nested) {
      Path file = folder.resolve(entry.getName()).normalize();
      if (file.startsWith(folder)) {
        Files.createDirectories(file.getParent());
        try (InputStream content = jar.getInputStream(entry)) {
          Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
        }
        Matcher kind = NESTED.matcher(entry.getName());
        if (kind.matches() && kind.group(1) == null) {
          classPath.add(file);
        }
      }
    }
    return List.copyOf(classPath);
  }
}
