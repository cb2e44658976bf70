package dev.holdfast.core.project;

import dev.holdfast.worker.guard.FileTrees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A module's resources as they are now. The copies in its build directory may be stale or absent.
 */
public final class TestResources {
  private static final String SERVICES = "META-INF/services/";

  private final BuildModule module;

  TestResources(BuildModule module) {
    this.module = module;
  }

  /**
   * Class path entries with the test resources, then the main ones. Those that the build selects or
   * relocates are copied to directory.
   *
   * @param withTestServices false for a class path without the test classes that they may name
   */
  public List<Path> toClassPath(Path directory, boolean withTestServices) throws IOException {
    FileTrees.delete(directory);
    List<Path> entries = new ArrayList<>();
    for (FileSet set : module.test().resources()) {
      entries.add(toEntry(set, directory.resolve("set-" + entries.size()), withTestServices));
    }
    for (FileSet set : module.main().resources()) {
      entries.add(toEntry(set, directory.resolve("set-" + entries.size()), true));
    }
    entries.removeIf(entry -> !Files.isDirectory(entry));
    return entries;
  }

  /**
   * Whether the build puts a data file on the class path as it is written.
   *
   * @param name its path below {@code directory}
   */
  public boolean copiesUnchanged(Path directory, String name, byte[] content) {
    List<FileSet> sets =
        module.test().resources().stream()
            .filter(set -> set.root().equals(directory) && set.target() == null)
            .toList();
    if (sets.isEmpty()) {
      // The build filters that directory, which may recode text and expand placeholders.
      return !Pattern.compile("[^\\t\\r\\n -~]|\\$\\{|@[a-z][\\w.]+@")
          .matcher(new String(content, StandardCharsets.ISO_8859_1))
          .find();
    }
    return sets.stream()
        .anyMatch(set -> new PathPatterns(set.includes(), set.excludes()).test(name));
  }

  /** The text of the test resources that name classes for JUnit or a ServiceLoader to load. */
  String readRegistrations() throws IOException {
    StringBuilder text = new StringBuilder();
    for (FileSet set : module.test().resources()) {
      for (Path file :
          FileSet.of(set.root(), SERVICES + "*", "junit-platform.properties").files()) {
        text.append(Files.readString(file, StandardCharsets.ISO_8859_1)).append('\n');
      }
    }
    return text.toString();
  }

  private static Path toEntry(FileSet set, Path copy, boolean withServices) throws IOException {
    if (set.includes().isEmpty()
        && set.excludes().isEmpty()
        && set.target() == null
        && (withServices || !Files.exists(set.root().resolve(SERVICES)))) {
      return set.root();
    }
    for (Path file : set.files()) {
      String name = (set.target() == null ? "" : set.target() + "/") + set.nameOf(file);
      Path target = copy.resolve(name).normalize();
      if (target.startsWith(copy) && (withServices || !name.startsWith(SERVICES))) {
        Files.createDirectories(target.getParent());
        SecretResources.registerCopy(file, target);
        Files.copy(file, target);
      }
    }
    return copy;
  }
}
