package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoldenIT {
  @TempDir Path project;

  @Test
  void pinsAProgramThenReportsItsRegression() throws IOException {
    AtomicFiles.write(project.resolve("cases/a.txt"), "b\na\n");
    ProcessBuilder inCi = Cli.command(project, "golden", "cases", "--run", "sort {}", "--update");
    inCi.environment().put("CI", "true");
    assertThat(Cli.run(inCi).status()).isEqualTo(2);
    assertThat(project.resolve("cases/a.txt.expected")).doesNotExist();

    assertThat(Cli.run(project, "golden", "cases", "--run", "sort {}", "--update").status())
        .isZero();
    Cli.Result broken =
        Cli.run(
            project,
            "golden",
            "cases",
            "--run",
            "sort -r {}",
            "--json",
            "r.json",
            "--tap",
            "r.tap",
            "--junit-xml",
            "r.xml");

    assertThat(broken.status()).isOne();
    assertThat(broken.out()).contains("FAIL a.txt", "--- a.txt.expected", "0 passed, 1 failed");
    assertThat(project.resolve("r.json")).content().contains("\"fail\": 1");
    assertThat(project.resolve("r.tap")).content().contains("not ok 1 - a.txt");
    assertThat(project.resolve("r.xml")).content().contains("<failure");
  }

  @Test
  void namesOutsideAsciiSurviveTheCLocale() throws Exception {
    String makeCase = "mkdir cases && echo hi > cases/$(printf 'caf\\303\\251').txt";
    assertThat(
            Cli.run(new ProcessBuilder("sh", "-c", makeCase).directory(project.toFile())).status())
        .isZero();
    for (String mode : List.of("--update", "--verbose")) {
      ProcessBuilder golden = Cli.command(project, "golden", "cases", "--run", "cat {}", mode);
      golden.environment().put("LC_ALL", "C");
      Cli.Result result = Cli.run(golden);
      assertThat(result.out())
          .as(result.err())
          .endsWith("1 passed, 0 failed\n")
          .doesNotContain("WARNING");
    }
    assertThat(
            Cli.run(
                    new ProcessBuilder("sh", "-c", "cat cases/*.expected")
                        .directory(project.toFile()))
                .out())
        .isEqualTo("hi\n");
  }

  @Test
  void aSignalEndsTheCasesAndWritesNothing() throws Exception {
    AtomicFiles.write(project.resolve("cases/a.txt"), "");
    Path started = project.resolve("started");
    String command =
        "echo $$ $PWD > "
            + started
            + ".tmp; mv "
            + started
            + ".tmp "
            + started
            + "; exec sleep 600";
    Process holdfast =
        Cli.command(project, "golden", "cases", "--update", "--run", command).start();
    while (!Files.exists(started)) {
      assertThat(holdfast.waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
    }
    holdfast.destroy();
    holdfast.waitFor();

    String[] pidAndFolder = Files.readString(started).strip().split(" ");
    assertThat(
            ProcessHandle.of(Long.parseLong(pidAndFolder[0]))
                .flatMap(process -> process.info().command()))
        .isEmpty();
    assertThat(Path.of(pidAndFolder[1])).doesNotExist();
    assertThat(project.resolve("cases/a.txt.expected")).doesNotExist();
  }
}
