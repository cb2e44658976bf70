package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class SignalsIT {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String SERVER =
      """
      package shop;
      import java.nio.file.*;
      public class Server {
        public static int addTax(int net) { return net * 119 / 100; }
        public static void main(String[] args) throws Exception {
          addTax(100);
          long child = new ProcessBuilder("sleep", "600").start().pid();
          Files.writeString(Path.of("pids.tmp"), ProcessHandle.current().pid() + " " + child);
          Files.move(Path.of("pids.tmp"), Path.of("pids"));
          Thread.sleep(600_000);
        }
      }
      """;

  @TempDir Path project;
  private final List<ProcessHandle> programs = new ArrayList<>();
  private Process holdfast;

  @AfterEach
  void killStartedProcesses() {
    programs.forEach(ProcessHandle::destroyForcibly);
    holdfast.destroyForcibly();
  }

  @Test
  void sighupTerminatesTheRecordedProgramAndKeepsItsRecording() throws Exception {
    start(createRecordCommand(JAVA, "-cp", ".", "shop.Server"), "env", "--default-signal=HUP");

    sendSignal("HUP");

    assertThat(holdfast.waitFor()).isEqualTo(129);
    assertThat(programs).noneMatch(SignalsIT::isRunning);
    assertRecordingExists();
  }

  @Test
  void nohupIgnoresSighupAndSigtermReachesTheOrphansOfAScript() throws Exception {
    start(
        createRecordCommand("sh", "-c", "(" + JAVA + " -cp . shop.Server &); sleep 600"), "nohup");

    sendSignal("HUP");
    assertThat(holdfast.waitFor(500, TimeUnit.MILLISECONDS)).isFalse();
    assertThat(programs).allMatch(SignalsIT::isRunning);

    sendSignal("TERM");
    holdfast.waitFor();
    assertThat(programs).noneMatch(SignalsIT::isRunning);
    assertRecordingExists();
  }

  @Test
  void theExitOfTheMavenProcessTerminatesTheRecordedProgram() throws Exception {
    start(
        createRecordCommand(JAVA, "-cp", ".", "shop.Server"),
        "sh",
        "-c",
        "HOLDFAST_PARENT_PID=$$ \"$@\" & wait",
        "maven");
    holdfast.children().forEach(programs::add);

    sendSignal("KILL");

    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
    while (programs.stream().anyMatch(SignalsIT::isRunning) && System.nanoTime() < deadline) {
      Thread.sleep(20);
    }
    assertThat(programs).hasSize(3).noneMatch(SignalsIT::isRunning);
    assertRecordingExists();
  }

  @Test
  void sigtermTerminatesAGoldenBuild() throws Exception {
    AtomicFiles.write(project.resolve("cases/a.txt"), "");
    String build = "sleep 600 & echo $$ $! > pids.tmp; mv pids.tmp pids; wait";
    start(Cli.command(project, "golden", "cases", "--run", "true", "--build", build));

    sendSignal("TERM");

    assertThat(holdfast.waitFor()).isEqualTo(143);
    assertThat(programs).noneMatch(SignalsIT::isRunning);
  }

  private ProcessBuilder createRecordCommand(String... program) {
    Path source = project.resolve("shop/Server.java");
    AtomicFiles.write(source, SERVER);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    ProcessBuilder command =
        Cli.command(project, "record", "--include", "shop", "--no-generate", "--");
    command.command().addAll(List.of(program));
    return command;
  }

  private void start(ProcessBuilder command, String... prefix) throws Exception {
    command.command().addAll(0, List.of(prefix));
    holdfast =
        command.redirectErrorStream(true).redirectOutput(project.resolve("log").toFile()).start();
    while (!Files.exists(project.resolve("pids"))) {
      assertThat(holdfast.waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
    }
    for (String pid : Files.readString(project.resolve("pids")).strip().split(" ", -1)) {
      programs.add(ProcessHandle.of(Long.parseLong(pid)).orElseThrow());
    }
  }

  private void sendSignal(String name) throws Exception {
    String command = "kill -" + name + " " + holdfast.pid();
    assertThat(new ProcessBuilder("sh", "-c", command).start().waitFor()).isZero();
  }

  private void assertRecordingExists() throws IOException {
    try (Stream<Path> files = Files.walk(project.resolve(".holdfast"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".hfr")))
          .singleElement()
          .satisfies(file -> assertThat(file).isNotEmptyFile());
    }
  }

  private static boolean isRunning(ProcessHandle process) {
    return process.info().command().isPresent();
  }
}
