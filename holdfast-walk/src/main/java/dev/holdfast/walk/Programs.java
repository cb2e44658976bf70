package dev.holdfast.walk;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds programs as a shell does. */
public final class Programs {
  private Programs() {}

  /** A name with a slash is a path; any other is looked for on the PATH. */
  public static Optional<Path> find(String name) {
    Stream<String> folders =
        name.contains("/") || name.contains(File.separator)
            ? Stream.of("")
            : Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator));
    return folders
        .flatMap(folder -> Stream.of(Path.of(folder, name), Path.of(folder, name + ".exe")))
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst();
  }
}
