package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
  @TempDir Path folder;

  @Test
  void worksThroughASymlinkFromAnotherFolder() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("hf"), Cli.ROOT.resolve("holdfast"));

    Cli.Result result = Cli.run(Cli.command(folder).command(link.toString(), "--version"));

    assertThat(result.out()).matches("holdfast \\d+\\.\\d+\\.\\d+\\s*");
  }

  @Test
  void helpEndsWithExamples() {
    assertThat(Cli.run(folder, "--help").out())
        .contains("merge", "For example:", "  holdfast init");
    assertThat(Cli.run(folder, "record", "--help").out())
        .contains("--include", "  holdfast record -- mvn verify");
  }

  @Test
  void completionKnowsTheOptionsOfEveryCommand() {
    assertThat(Cli.run(folder, "completion").out()).contains("--no-generate", "--shard", "--watch");
  }

  @Test
  void anUnknownCommandIsBadUsage() {
    Cli.Result result = Cli.run(folder, "frobnicate");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("frobnicate");
  }
}
