package dev.holdfast.core.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.agent.AgentOptions;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.Interrupts;
import dev.holdfast.core.ProcessTrees;
import dev.holdfast.core.SignalShutdown;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.workers.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** Puts the agent on a program. */
public record Recorder(Installation installation, WorkFolder work, Rules rules) {
  /** A terminal sends Ctrl-C to the program too; it gets this long to end in its own way. */
  private static final Duration GRACE_PERIOD = Duration.ofSeconds(2);

  private static final Duration SERVER_SHUTDOWN_TIMEOUT = Duration.ofSeconds(60);

  /** Saves the rules, and returns the options that make an agent follow them. */
  public AgentOptions agentOptions() throws IOException {
    String text = rules.toText();
    AtomicFiles.write(work.root().resolve(AgentOptions.RULES_FILE), text);
    // An option pasted into a start script must not change its meaning with a later command.
    Path file = work.folder("rules").resolve(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)) + ".txt");
    AtomicFiles.write(file, text);
    Path recordings = Recordings.folderIn(work);
    AtomicFiles.requireWritableFolder(recordings);
    return new AgentOptions().rules(file.toFile()).recordings(recordings.toFile());
  }

  public String jvmOption() throws IOException {
    return agentOptions().toJvmOption(installation.agentJar().toFile());
  }

  /** What is done with a server while it is recorded. */
  public interface Exercise {
    void run(Process server) throws IOException;
  }

  /** Runs the command on this process's own streams, and returns its exit status. */
  public int run(List<String> command) throws IOException {
    ProcessBuilder builder = withOptions(command, List.of(jvmOption()));
    CompletableFuture<Process> program = new CompletableFuture<>();
    Semaphore termination = new Semaphore(1);
    try (Interrupts ignored =
        Interrupts.run(() -> terminateAfterGracePeriod(program.join(), termination))) {
      program.complete(start(builder));
      int status = program.join().onExit().join().exitValue();
      // A start script exits before its JVM has finished the recording.
      termination.acquireUninterruptibly();
      SignalShutdown.blockIfInProgress();
      return status;
    }
  }

  /** Starts a server with one more JVM option, and stops it when the exercise is over. */
  public void runWhile(List<String> command, String option, Exercise exercise) throws IOException {
    Process server = start(withOptions(command, List.of(option, jvmOption())));
    try {
      exercise.run(server);
    } finally {
      SignalShutdown.blockIfInProgress();
      ProcessTrees.terminate(findProcessTree(server), SERVER_SHUTDOWN_TIMEOUT);
    }
  }

  private static ProcessBuilder withOptions(List<String> command, List<String> options) {
    ProcessBuilder builder = new ProcessBuilder().inheritIO();
    builder.command().addAll(command);
    if (command.get(0).matches("(?i)(.*[/\\\\])?javaw?(\\.exe)?")) {
      builder.command().addAll(1, options);
    } else {
      ProcessTrees.trackOrphans(builder);
      // A start script: every JVM below it reads this variable.
      for (String option : options) {
        builder.environment().merge("JAVA_TOOL_OPTIONS", '"' + option + '"', (a, b) -> a + " " + b);
      }
    }
    return builder;
  }

  private static List<ProcessHandle> findProcessTree(Process root) {
    return Stream.concat(
            Stream.of(root.toHandle()), ProcessTrees.findDescendants(root.toHandle()).stream())
        .distinct()
        .toList();
  }

  private static Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      throw new BadInput(
          "Cannot run "
              + builder.command().get(0)
              + ": there is no such program, or it is not executable.",
          "Put the command that starts your program after --, such as: -- java -jar app.jar",
          e);
    }
  }

  private static void terminateAfterGracePeriod(Process program, Semaphore termination) {
    termination.acquireUninterruptibly();
    try {
      // Listed before the wait too: the children of a program that exits are no longer its own.
      Set<ProcessHandle> processes = new LinkedHashSet<>(findProcessTree(program));
      ProcessTrees.awaitExit(processes, GRACE_PERIOD);
      processes.addAll(findProcessTree(program));
      ProcessTrees.terminate(processes, ProcessTrees.SIGNAL_TIMEOUT);
    } finally {
      termination.release();
    }
  }
}
