package dev.holdfast.core.attach;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.holdfast.agent.AgentOptions;
import dev.holdfast.agent.AgentRequest;
import dev.holdfast.agent.AgentRequest.Command;
import dev.holdfast.agent.AgentRequest.Reply;
import dev.holdfast.agent.recording.Recording;
import dev.holdfast.core.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A JVM of this user on this machine, reached through the JDK's attach mechanism. */
public final class RunningJvm {
  private final String pid;
  private final Path agentJar;

  private RunningJvm(String pid, Path agentJar) {
    this.pid = pid;
    this.agentJar = agentJar.toAbsolutePath();
  }

  public static RunningJvm of(long pid, Path agentJar) {
    String id = Long.toString(pid);
    // Attaching sends a signal that would end a process that is no JVM.
    if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(id))) {
      throw new BadInput(
          "No JVM that accepts attaching has the process id " + id + ".",
          "Find the id with jps, as the user who started the JVM.");
    }
    return new RunningJvm(id, agentJar);
  }

  public AgentStatus start(AgentOptions options) {
    return send(Command.START, options);
  }

  public AgentStatus counts() {
    return flush();
  }

  public AgentStatus pause() {
    return send(Command.PAUSE, new AgentOptions());
  }

  public AgentStatus resume() {
    return send(Command.RESUME, new AgentOptions());
  }

  public AgentStatus flush() {
    return send(Command.FLUSH, new AgentOptions());
  }

  private AgentStatus send(Command command, AgentOptions options) {
    try {
      Path replyFile = Files.createTempFile("holdfast-reply", ".txt");
      try {
        load(new AgentRequest(command, replyFile.toFile(), options));
        return status(command, Files.readString(replyFile));
      } finally {
        Files.deleteIfExists(replyFile);
      }
    } catch (Recording.Unreadable e) {
      throw new BadInput(
          "The recording " + e.getMessage() + ".", "Restart the JVM to record again.", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void load(AgentRequest request) {
    try {
      VirtualMachine jvm = VirtualMachine.attach(pid);
      try {
        jvm.loadAgent(agentJar.toString(), request.toString());
      } catch (AgentLoadException e) {
        // Java 8 words its success in a way that later JDKs take for a failure.
        if (request.replyFile.length() == 0) {
          throw cannotAttach(e);
        }
      } finally {
        jvm.detach();
      }
    } catch (AttachNotSupportedException | AgentInitializationException | IOException e) {
      throw cannotAttach(e);
    }
  }

  private AgentStatus status(Command command, String reply) throws Recording.Unreadable {
    String[] lines = reply.split("\n", 2);
    if (lines.length < 2) {
      throw cannotAttach(null);
    }
    Reply state = Reply.valueOf(lines[0]);
    if (state == Reply.REFUSED) {
      throw new BadInput(
          "JVM " + pid + " refused: " + lines[1] + ".",
          command == Command.START
              ? "Correct that, or restart the JVM to record with other settings."
              : "Start recording in it first.");
    }
    Path file = Path.of(lines[1]);
    return new AgentStatus(state == Reply.PAUSED, file, Recording.read(file).counts());
  }

  private BadInput cannotAttach(@Nullable Exception cause) {
    String why = cause == null ? "the agent did not answer" : String.valueOf(cause.getMessage());
    return new BadInput(
        "Cannot attach to JVM " + pid + ": " + why,
        "Start the JVM with the option that holdfast agent-option prints instead.",
        cause);
  }
}
