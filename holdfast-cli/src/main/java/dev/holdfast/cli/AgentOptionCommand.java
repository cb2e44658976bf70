package dev.holdfast.cli;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.record.Recorder;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Installation;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "agent-option",
    description = "Print the -javaagent option, to paste into a server's start script.")
final class AgentOptionCommand implements Callable<Integer> {
  @Mixin private PatternOptions patterns = new PatternOptions();

  @Mixin private BuildOptions builds = new BuildOptions();

  @Option(names = "--unquoted", description = "Leave out the quotes that a shell may need.")
  private boolean unquoted;

  @Override
  public Integer call() throws IOException {
    Settings settings = Settings.find(Path.of(""));
    Rules rules = patterns.rulesToRecord(settings, builds);
    WorkFolder work = WorkFolder.in(settings.folder());
    String option = new Recorder(Installation.find(), work, rules).jvmOption();
    System.out.println(unquoted ? option : forShell(option));
    return ExitStatus.FINE;
  }

  private static String forShell(String word) {
    if (word.matches("[\\p{L}\\p{N}_+=:,./@%-]+")) {
      return word;
    }
    return File.separatorChar == '/' ? "'" + word.replace("'", "'\\''") + "'" : '"' + word + '"';
  }
}
