package dev.holdfast.cli;

import dev.holdfast.agent.recording.Counts;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.attach.AgentStatus;
import dev.holdfast.core.attach.RunningJvm;
import dev.holdfast.core.record.Recorder;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "attach",
    description = "Start recording in a running JVM, or ask or steer its agent.")
final class AttachCommand implements Callable<Integer> {
  enum Action {
    START,
    COUNTS,
    PAUSE,
    RESUME,
    FLUSH
  }

  @Parameters(
      index = "0",
      paramLabel = "PID",
      description = "The JVM's process id, as jps shows it.")
  private long pid;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "ACTION",
      description = "start (default), counts, pause, resume or flush.")
  private Action action = Action.START;

  @Mixin private PatternOptions patterns = new PatternOptions();

  @Override
  public Integer call() throws IOException {
    Installation installation = Installation.find();
    RunningJvm jvm = RunningJvm.of(pid, installation.agentJar());
    AgentStatus status =
        switch (action) {
          case START -> start(jvm, installation);
          case COUNTS -> jvm.counts();
          case PAUSE -> jvm.pause();
          case RESUME -> jvm.resume();
          case FLUSH -> jvm.flush();
        };
    Counts counts = status.counts();
    System.out.println((status.paused() ? "Paused: " : "Recording: ") + status.recording());
    System.out.printf(
        "Calls saved: %s. Too large: %s. Raced: %s. Secrets replaced: %s. Agent faults: %s.%n",
        counts.captures, counts.tooLarge, counts.races, counts.secretsReplaced, counts.faults);
    return ExitStatus.FINE;
  }

  private AgentStatus start(RunningJvm jvm, Installation installation) throws IOException {
    Settings settings = Settings.find(Path.of(""));
    WorkFolder work = WorkFolder.in(settings.folder());
    return jvm.start(new Recorder(installation, work, patterns.rules(settings)).agentOptions());
  }
}
