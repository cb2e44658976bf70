package dev.holdfast.core.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.layout.Imports;
import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.select.Candidate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The folder that tests are written to: sources under java, and their data under resources. */
public final class TestFolder {
  private final Path sources;
  private final Path resources;
  private final Map<String, PinnedTests> pinnedByPackage = new HashMap<>();

  /** Fails at once if the folder cannot be written. */
  public TestFolder(Path root) {
    this(root.resolve("java"), root.resolve("resources"));
  }

  public TestFolder(Path sources, Path resources) {
    this.sources = sources;
    this.resources = resources;
    AtomicFiles.requireWritableFolder(sources);
    AtomicFiles.requireWritableFolder(resources);
  }

  public Path sources() {
    return sources;
  }

  public Path resources() {
    return resources;
  }

  public Optional<String> sourceOf(String className) {
    return read(sources.resolve(className.replace('.', '/') + ".java")).map(TestFolder::text);
  }

  /** The tests that were in this one's package before anything was written. */
  public PinnedTests pinnedBeside(Candidate test) {
    return pinnedByPackage.computeIfAbsent(test.draft().testPackage, this::readPackage);
  }

  /** Whether the name of one of its data files is in use for other content. */
  public boolean hasOtherDataFor(Candidate test) {
    return dataOf(test).entrySet().stream()
        .anyMatch(
            data ->
                read(resources.resolve(data.getKey()))
                    .filter(existing -> !isSameText(existing, data.getValue()))
                    .isPresent());
  }

  /** A test's data files, by their paths below a resources folder. */
  public static Map<String, byte[]> dataOf(Candidate test) {
    String folder = Imports.qualify(test.draft().testPackage, "").replace('.', '/');
    Map<String, byte[]> data = new TreeMap<>();
    test.draft().resources.forEach((name, content) -> data.put(folder + name, content));
    return data;
  }

  /** Writes data before sources, so that an interruption leaves no test without its files. */
  public List<Path> write(List<TestSource> classes) {
    for (TestSource source : classes) {
      if (!sourceOf(source.className()).equals(Optional.ofNullable(source.before()))) {
        throw new BadInput(
            sources.resolve(source.path()) + " changed while its tests were being verified.",
            "Nothing was written. Run the command again.");
      }
    }
    classes.stream()
        .flatMap(source -> source.tests().stream())
        .flatMap(test -> dataOf(test.candidate()).entrySet().stream())
        .filter(data -> !Files.exists(resources.resolve(data.getKey())))
        .forEach(data -> AtomicFiles.write(resources.resolve(data.getKey()), data.getValue()));
    classes.forEach(source -> AtomicFiles.write(sources.resolve(source.path()), source.text()));
    return classes.stream().map(source -> sources.resolve(source.path())).toList();
  }

  private PinnedTests readPackage(String packageName) {
    PinnedTests pinned = new PinnedTests();
    Path folder = sources.resolve(packageName.replace('.', '/'));
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        for (String name : files.map(file -> file.getFileName().toString()).sorted().toList()) {
          if (name.endsWith(".java")) {
            String className = Imports.qualify(packageName, name.replaceFirst("\\.java$", ""));
            sourceOf(className).ifPresent(source -> pinned.add(className, source));
          }
        }
      } catch (IOException e) {
        throw unreadable(folder, e);
      }
    }
    return pinned;
  }

  /** Git may have converted a data file's line ends, which is no edit. */
  private static boolean isSameText(byte[] one, byte[] other) {
    return text(one).replace("\r\n", "\n").equals(text(other).replace("\r\n", "\n"));
  }

  /** Written files are ASCII, and this reads anyone else's without fail. */
  private static String text(byte[] content) {
    return new String(content, ISO_8859_1);
  }

  private static Optional<byte[]> read(Path file) {
    try {
      return Files.exists(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static BadInput unreadable(Path place, IOException cause) {
    return new BadInput(
        "Cannot read " + place + " (" + cause + ").", "Make it readable, or change --out.", cause);
  }
}
