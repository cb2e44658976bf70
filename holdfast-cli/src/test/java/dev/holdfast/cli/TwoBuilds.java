package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The directories "old" and "new", from texts in which {@code <<a ==> b>>} marks each change. */
final class TwoBuilds {
  private static final Pattern CHANGE = Pattern.compile("(?s)<<(.*?) ==> (.*?)>>(?!>)");

  private final Path directory;
  private final List<String> sourceNames = new ArrayList<>();

  TwoBuilds(Path directory) {
    this.directory = directory;
  }

  /** Writes a source file or a resource. A version without text is left out. */
  TwoBuilds write(String name, String text) throws IOException {
    for (String build : List.of("old", "new")) {
      String version = CHANGE.matcher(text).replaceAll(build.equals("old") ? "$1" : "$2");
      Path file = directory.resolve(build).resolve(name);
      Files.createDirectories(file.getParent());
      if (!version.isBlank()) {
        Files.writeString(file, version);
      }
    }
    if (name.endsWith(".java")) {
      sourceNames.add(name);
    }
    return this;
  }

  TwoBuilds compile() {
    for (String build : List.of("old", "new")) {
      Stream<String> sources =
          sourceNames.stream()
              .map(directory.resolve(build)::resolve)
              .filter(Files::exists)
              .map(Path::toString);
      String[] arguments =
          Stream.concat(Stream.of("-g", "-nowarn", "-proc:none"), sources).toArray(String[]::new);
      assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    }
    return this;
  }

  /** Compares the directories, and writes diff.json. */
  Cli.Result runDiff(String... options) {
    return Cli.run(
        directory,
        Stream.concat(
                Stream.of("diff", "--old=old", "--new=new", "--json=diff.json"), Stream.of(options))
            .toArray(String[]::new));
  }

  JsonNode readJson() throws IOException {
    return new ObjectMapper().readTree(directory.resolve("diff.json").toFile());
  }
}
