package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;

/** A user's project in a temporary folder. */
record UserProject(Path root) {
  /** Copies one of the projects under src/test/resources/check. */
  static UserProject copyOf(String name, Path root) throws IOException {
    Path template = Path.of("src/test/resources/check", name);
    UserProject project = new UserProject(root);
    try (Stream<Path> files = Files.walk(template)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        project.write(template.relativize(file).toString(), Files.readString(file));
      }
    }
    return project;
  }

  UserProject write(String file, String text) {
    try {
      Files.createDirectories(root.resolve(file).getParent());
      Files.writeString(root.resolve(file), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String read(String file) throws IOException {
    return Files.readString(root.resolve(file));
  }

  /** Keeps the file's time stamp, so that only its content gives the edit away. */
  void edit(String file, String from, String to) throws IOException {
    FileTime saved = Files.getLastModifiedTime(root.resolve(file));
    assertThat(read(file)).contains(from);
    write(file, read(file).replace(from, to));
    Files.setLastModifiedTime(root.resolve(file), saved);
  }

  Cli.Result holdfast(String... words) {
    return Cli.run(root, words);
  }
}
