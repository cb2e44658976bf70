package dev.holdfast.agent;

import static dev.holdfast.agent.Program.capturesOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.VirtualMachine;
import dev.holdfast.agent.AgentRequest.Command;
import dev.holdfast.agent.recording.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A program that keeps running: attaching to it, controlling it, and ending it. */
class ControlIT {
  @TempDir Path folder;
  private Program program;
  private Process server;

  @BeforeEach
  void compile() throws IOException {
    program = Program.named("server", folder);
  }

  @AfterEach
  void stop() throws InterruptedException {
    server.destroyForcibly().waitFor();
  }

  @ParameterizedTest
  @MethodSource("dev.holdfast.agent.Program#jdks")
  void attachesPausesAndResumes(Path jdk) throws Exception {
    start(jdk, "-Xshare:auto");
    assertThat(send(Command.FLUSH)).isEqualTo("REFUSED\nit is not recording");
    assertThat(send(Command.START)).isEqualTo("RECORDING\n" + program.recordingFile().toRealPath());
    assertThat(send(Command.START)).startsWith("REFUSED\nit is already recording");
    ask("a");
    assertThat(send(Command.PAUSE)).startsWith("PAUSED");
    ask("b");
    assertThat(send(Command.RESUME)).startsWith("RECORDING");
    ask("c");

    Recording recording = program.recording();
    assertThat(capturesOf(recording, "Desk#answer"))
        .extracting(capture -> capture.outcome.value)
        .containsExactly("first", "third");
    assertThat(recording.launch().mainClass).isNull();
    assertThat(recording.codeSources()).singleElement().asString().endsWith("/classes/");
  }

  @Test
  void aKilledRunKeepsItsCaptures() throws Exception {
    start(Program.OWN_JDK, Program.agent(""));
    ask("a");
    server.destroyForcibly().waitFor();

    assertThat(capturesOf(program.recording(), "Desk#answer")).hasSize(1);
    assertThat(program.recording().isFinished()).isFalse();
  }

  @Test
  void anInterruptedRunIsFinishedButItsMainHasNotEnded() throws Exception {
    start(Program.OWN_JDK, Program.agent(""));
    for (int i = 0; i < 200; i++) {
      ask("a" + i);
    }
    server.toHandle().destroy();
    server.waitFor();

    Recording recording = program.recording();
    assertThat(capturesOf(recording, "Desk#answer")).as("only what is new is kept").hasSize(1);
    assertThat(recording.isFinished()).isTrue();
    assertThat(recording.launch().mainEnded).isFalse();
  }

  @Test
  void keepsWhatMainReadFromStandardInput() throws Exception {
    start(Program.OWN_JDK, Program.agent(""));
    ask("b");
    server.getOutputStream().close();
    server.waitFor();

    assertThat(program.recording().mainAnswers())
        .filteredOn(answer -> answer.owner.equals("INPUT"))
        .extracting(answer -> answer.arguments.get(0))
        .containsExactly("b\n", "");
  }

  private void start(Path jdk, String option) throws IOException {
    server = program.command(jdk, option, "-cp", "classes", "server.Main").start();
    assertThat(server.inputReader(UTF_8).readLine()).isEqualTo("ready");
  }

  private void ask(String question) throws IOException {
    server.outputWriter(UTF_8).append(question).append('\n').flush();
    assertThat(server.inputReader(UTF_8).readLine()).isIn("first", "second", "third");
  }

  private String send(Command command) throws Exception {
    Path reply = Files.createTempFile(folder, "reply", ".txt");
    AgentOptions options = new AgentOptions().include("server");
    VirtualMachine jvm = VirtualMachine.attach(Long.toString(server.pid()));
    try {
      jvm.loadAgent(
          Program.AGENT.toString(), new AgentRequest(command, reply.toFile(), options).toString());
    } catch (AgentLoadException e) {
      assertThat(e).as("how Java 8 reports success").hasMessageEndingWith("0");
    } finally {
      jvm.detach();
    }
    return Files.readString(reply);
  }
}
