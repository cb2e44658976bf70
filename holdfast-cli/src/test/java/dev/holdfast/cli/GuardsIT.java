package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.WorkerPool;
import dev.holdfast.worker.protocol.Message;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GuardsIT {
  private static WorkerTasks attempts;

  @TempDir Path outside;
  @TempDir Path scratchRoot;

  @BeforeAll
  static void compile(@TempDir Path classes) throws IOException {
    attempts = WorkerTasks.compile(classes, "Attempts");
  }

  @ParameterizedTest
  @MethodSource("dev.holdfast.cli.WorkerTasks#jdks")
  void aWorkerTouchesNothingOutsideItsScratchFolder(Path jdk) throws Exception {
    Path kept = Files.writeString(outside.resolve("kept.txt"), "kept").toRealPath();
    Process bystander = new ProcessBuilder("cat").start();
    List<String> notes;
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      notes =
          run(
              attempts.assign(
                  jdk, List.of(), outside.toString(), server.getLocalPort(), bystander.pid()));

      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
      assertThat(bystander.isAlive()).isTrue();
    } finally {
      bystander.destroy();
    }

    assertThat(notes)
        .filteredOn(note -> !note.startsWith("denied"))
        .containsExactly(
            "allowed read",
            "allowed scratch stream",
            "allowed scratch temp file",
            "allowed JDK library",
            "allowed the JDK's own reads",
            "allowed fixture",
            "allowed named native library");
    assertThat(notes)
        .noneMatch(note -> note.contains("cannot be told"))
        .contains("denied through a link: write " + kept, "denied confined link: read " + kept)
        .endsWith("denied halt: exit with status 7");
    assertThat(kept).hasContent("kept");
    assertThat(outside.toFile().list()).containsExactly("kept.txt");
  }

  @Test
  void refusesAJvmThatLacksAHook() throws Exception {
    Assignment misnamed =
        attempts.assign(Workspace.JDK, List.of("-Dos.name=Windows"), outside.toString(), 0, -1L);

    assertThatThrownBy(() -> run(misnamed))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("cannot guard that JVM")
        .hasMessageContaining("sun.nio.fs.WindowsFileSystemProvider.move");
  }

  private List<String> run(Assignment assignment) {
    List<String> notes = new ArrayList<>();
    new WorkerPool(WorkerTasks.INSTALLATION, scratchRoot, 1)
        .run(
            List.of(assignment),
            (from, message) -> {
              if (message instanceof Message.Note note) {
                notes.add(note.text);
              }
            });
    return notes;
  }
}
