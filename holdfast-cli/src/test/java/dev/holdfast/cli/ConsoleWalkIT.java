package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleWalkIT {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  @TempDir Path folder;

  private void compile(Path source) {
    int status =
        javax.tools.ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-d", folder.resolve("classes").toString(), source.toString());
    assertThat(status).isZero();
  }

  @Test
  void winsTheGuessingGameAndReachesEveryBranch() throws IOException {
    compile(Cli.ROOT.resolve("examples/guessing/src/main/java/com/acme/guessing/Game.java"));

    Cli.Result result =
        Cli.run(
            folder,
            "walk",
            "--steps",
            "6000",
            "--json",
            "walk.json",
            "--",
            JAVA,
            "-cp",
            "classes",
            "com.acme.guessing.Game");

    assertThat(result.status()).as(result.err()).isZero();
    JsonNode summary =
        new ObjectMapper().readTree(folder.resolve("walk.json").toFile()).path("summary");
    assertThat(summary.path("branchesReached").asInt())
        .isGreaterThan(20)
        .isEqualTo(summary.path("branches").asInt());
    assertThat(Cli.run(folder, "why", "Game.java:20").out())
        .contains("Walks that reach it:\n  com.acme.guessing.Game");
  }

  @Test
  void findsShrinksAndReplaysFailuresWithoutTouchingRealFiles() throws IOException {
    compile(Path.of("src/test/resources/walk/Vault.java"));
    Files.writeString(
        folder.resolve("holdfast.toml"),
        "[walk]\ninputs = [\"open XK-9000\"]\nfixtures = [\"balance.txt\"]\n");
    Files.writeString(folder.resolve("balance.txt"), "500");
    Path real = folder.resolve("real.txt");

    Cli.Result result =
        Cli.run(
            folder,
            "walk",
            "--steps",
            "800",
            "--json",
            "walk.json",
            "--",
            JAVA,
            "-cp",
            "classes",
            "Vault",
            real.toString());

    assertThat(result.status()).as(result.err()).isEqualTo(1);
    assertThat(result.out()).contains("not allowed to write", "the door jammed", "the alarm rang");
    assertThat(real).doesNotExist();
    JsonNode overdrawn =
        new ObjectMapper()
            .readTree(folder.resolve("walk.json").toFile())
            .path("findings")
            .valueStream()
            .filter(
                finding ->
                    finding.path("message").asText().startsWith("Failed assertion: overdrawn"))
            .findFirst()
            .orElseThrow();
    assertThat(overdrawn.path("steps").valueStream().map(JsonNode::asText))
        .containsExactly("Enter \"take 501\"");
    Cli.Result again = Cli.run(folder, "replay", overdrawn.path("replay").asText());
    assertThat(again.status()).isEqualTo(1);
    assertThat(again.out()).contains("overdrawn");
  }
}
