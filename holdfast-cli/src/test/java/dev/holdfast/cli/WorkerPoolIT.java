package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.core.workers.UnitFailed;
import dev.holdfast.core.workers.WorkerPool;
import dev.holdfast.worker.protocol.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WorkerPoolIT {
  private static WorkerTasks chores;

  @TempDir Path project;
  @TempDir Path scratchRoot;
  private WorkerPool pool;

  @BeforeAll
  static void compile(@TempDir Path classes) throws IOException {
    chores = WorkerTasks.compile(classes, "Chores");
  }

  @BeforeEach
  void createPool() {
    pool = new WorkerPool(WorkerTasks.INSTALLATION, scratchRoot, 1);
  }

  @AfterEach
  void nothingIsLeft() {
    assertThat(scratchRoot).isEmptyDirectory();
    assertThat(workersOf(ProcessHandle.current())).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("dev.holdfast.cli.WorkerTasks#jdks")
  void aTaskCanPrintMockAndWorkInAMirror(Path jdk) throws Exception {
    Workspace workspace = new Workspace(project);
    Path input = workspace.write("data/deep/in.txt", "input");
    Path moved = workspace.write("old/below/moved.txt", "moved");
    workspace.write(".git/HEAD", "left out");

    assertThat(
            run(assign(jdk, List.of(), "print", "mock", "mirror"), note -> {}).stream().distinct())
        .containsExactly(
            "-1 -1",
            "stubbed with denials: 0",
            "size 5",
            "writes data/deep/in.txt",
            "writes old",
            "writes new",
            "reads data/deep/in.txt",
            "input changed",
            "moved",
            "[data/deep/in.txt, new/below/moved.txt]",
            "[]");
    assertThat(input).hasContent("input");
    assertThat(moved).exists();
  }

  @Test
  void aFreshWorkerGoesOnAfterEachLostUnitAndNoDropIsCountedTwice() throws Exception {
    List<String> notes =
        run(
            assign(
                Workspace.JDK,
                List.of("-Xmx64m"),
                "drop",
                "hang",
                "crash",
                "exhaust",
                "fail",
                "greet"),
            note -> {});

    assertThat(notes.stream().map(note -> note.split(":")[0]))
        .containsExactly(
            "Cart#add",
            "hang HUNG",
            "crash CRASHED",
            "exhaust OUT_OF_MEMORY",
            "fail OWN_FAULT",
            "hello");
    assertThat(notes.get(4)).contains("broken task", "at Chores.fail(");
  }

  @Test
  void aWorkerOutlivesCtrlCAndWindsUpWhenAsked() throws Exception {
    List<String> notes =
        run(
            assign(Workspace.JDK, List.of(), "await"),
            note -> {
              if (note.equals("waiting")) {
                long worker = workersOf(ProcessHandle.current()).get(0).pid();
                assertThat(Cli.run(new ProcessBuilder("sh", "-c", "kill -INT " + worker)).status())
                    .isZero();
                pool.stop();
              }
            });

    assertThat(notes).containsExactly("waiting", "wound up");
  }

  @Test
  void aWorkerDiesWithItsController() throws Exception {
    Process controller =
        new ProcessBuilder(
                Workspace.JAVA,
                "-cp",
                System.getProperty("java.class.path"),
                Controller.class.getName(),
                chores.classes().toString(),
                scratchRoot.toString())
            .start();
    ProcessHandle worker;
    try {
      assertThat(controller.inputReader().readLine()).isEqualTo("started");
      worker = workersOf(controller.toHandle()).get(0);
    } finally {
      controller.destroyForcibly();
    }

    // An orphan that nobody reaps still counts as alive, but it has no command any more.
    long giveUp = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
    while (worker.info().command().isPresent() && System.nanoTime() < giveUp) {
      Thread.sleep(20);
    }
    assertThat(worker.info().command()).isEmpty();
  }

  @Test
  void explainsAJvmThatCannotBeUsed() throws Exception {
    Assignment badOption = assign(Workspace.JDK, List.of("-XX:+NoSuchOption"), "greet");

    assertThatThrownBy(() -> run(badOption, note -> {}))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("Unrecognized VM option 'NoSuchOption'");
    assertThatThrownBy(() -> Jvm.of(project))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("is not a Java installation");
  }

  private Assignment assign(Path jdk, List<String> options, String... names) throws Exception {
    return chores.assign(jdk, options, project.toString(), names);
  }

  private List<String> run(Assignment assignment, Consumer<String> onNote) {
    List<String> notes = new ArrayList<>();
    pool.run(
        List.of(assignment),
        (from, message) -> {
          if (message instanceof Message.Note note) {
            notes.add(note.text);
            onNote.accept(note.text);
          } else if (message instanceof Message.Dropped dropped) {
            notes.add(dropped.method);
          } else if (message instanceof UnitFailed failed) {
            notes.add(failed.started().unit + " " + failed.cause() + ": " + failed.detail());
          }
        });
    return notes;
  }

  private List<ProcessHandle> workersOf(ProcessHandle controller) {
    String ours = scratchRoot.getFileName().toString();
    return controller
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains(ours))
        .toList();
  }

  /** Runs a worker that waits for ever. */
  static final class Controller {
    private Controller() {}

    public static void main(String[] args) throws Exception {
      Assignment waiting =
          new WorkerTasks(Path.of(args[0]), "Chores")
              .assign(Workspace.JDK, List.of(), "", new String[] {"await"});
      new WorkerPool(WorkerTasks.INSTALLATION, Path.of(args[1]), 1)
          .run(List.of(waiting), (from, message) -> System.out.println("started"));
    }
  }
}
