package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One case of each kind. {@code benchmarks/hardship/run} tries every command. */
class HardshipIT {
  private static final String EXPLORE = "explore -cp classes --include shop --steps 100 --jobs 1";

  @TempDir Path folder;
  private Workspace space;

  @BeforeEach
  void compile() throws IOException {
    space = new Workspace(folder.resolve("Zo's (1), 50%+a=b"));
    space.compile(
        "classes",
        Map.of(
            "shop/Tax.java", "package shop; class Tax { static int on(int c) { return c / 5; } }"));
  }

  @Test
  void aSecondCommandIsRefusedAndAKilledOneLeavesNoWorkerOrLock() throws Exception {
    Process first = space.command(EXPLORE).redirectError(Redirect.DISCARD).start();
    List<ProcessHandle> workers = List.of();
    while (first.isAlive() && workers.isEmpty()) {
      Thread.sleep(20);
      workers =
          first
              .children()
              .filter(child -> child.info().command().orElse("").endsWith("java"))
              .toList();
    }
    Cli.run(new ProcessBuilder("sh", "-c", "kill -STOP " + first.pid()));
    Cli.Result second = space.holdfast(EXPLORE);
    first.destroyForcibly().waitFor();

    assertThat(second.err()).contains("Another holdfast command");
    assertThat(workers).isNotEmpty();
    for (ProcessHandle worker : workers) {
      // An orphan stays listed until it is reaped, but then has no command.
      for (int looks = 0; worker.info().command().isPresent(); looks++) {
        assertThat(looks).isLessThan(600);
        Thread.sleep(100);
      }
    }
    assertThat(space.holdfast(EXPLORE).out()).contains("All have compiled and passed");
  }

  /** A limit on the size of files stands for the full disk. The lower one stops the controller. */
  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aFullDiskIsNamedAndNothingIsWritten(int blocks) {
    ProcessBuilder limited = space.command(EXPLORE);
    limited.command().addAll(0, List.of("sh", "-c", "ulimit -f " + blocks + "; exec \"$@\"", "sh"));

    Cli.Result result = Cli.run(limited);

    assertThat(result.err()).contains("The disk is full").doesNotContain("\tat ");
    assertThat(result.status()).isEqualTo(2);
    assertThat(space.root().resolve("src")).doesNotExist();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFolderThatTheLocaleCannotNameIsRefused() {
    ProcessBuilder command = space.command("init");
    String enter = "f=$(printf 'Zo\\303\\253'); mkdir $f; cd $f; LC_ALL=C \"$@\"; cd ..; rm -r $f";
    command.command().addAll(0, List.of("sh", "-c", enter, "sh"));

    assertThat(Cli.run(command).err()).contains("LC_ALL=C.UTF-8").doesNotContain("\tat ");
  }

  @Test
  void aRecordingThatWasKilledBeforeItsFirstByteIsPassedOver() throws IOException {
    space.write(".holdfast/recordings/1.hfr", "");

    assertThat(space.holdfast(EXPLORE + " --shard 1/1").out()).contains("drafted");
  }
}
