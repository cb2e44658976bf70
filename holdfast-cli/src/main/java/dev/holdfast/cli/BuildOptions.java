package dev.holdfast.cli;

import dev.holdfast.core.project.UserBuild;
import dev.holdfast.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that may take its defaults from Maven or Gradle. */
final class BuildOptions {
  @Option(
      names = "--build-option",
      paramLabel = "WORD",
      description = "A word for Maven or Gradle, such as -Pfast.")
  private List<String> words = new ArrayList<>();

  private @Nullable UserBuild found;

  List<String> words() {
    return words;
  }

  Optional<UserBuild> find(Settings settings) throws IOException {
    if (found == null) {
      found = UserBuild.in(settings.folder(), Path.of(""), words, System.err::println).orElse(null);
    }
    return Optional.ofNullable(found);
  }
}
