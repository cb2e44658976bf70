package dev.holdfast.cli;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.pipeline.Effort;
import dev.holdfast.core.pipeline.Output;
import dev.holdfast.core.record.Generator;
import dev.holdfast.core.record.Recorder;
import dev.holdfast.core.record.Recordings;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "record",
    description = "Run a program under the agent, then write tests that pin what it did.",
    showEndOfOptionsDelimiterInUsageHelp = true)
final class RecordCommand implements Callable<Integer> {
  @Mixin private PatternOptions patterns = new PatternOptions();
  @Mixin private OutputOptions outputs = new OutputOptions();
  @Mixin private ProgramOptions program = new ProgramOptions();
  @Mixin private EffortOptions efforts = new EffortOptions();
  @Mixin private VariationOptions variations = new VariationOptions();

  @Mixin private RecordWalkOptions walk = new RecordWalkOptions();

  @Option(
      names = "--no-generate",
      description = "Only record; `holdfast generate` writes the tests later.")
  private boolean noGenerate;

  @Parameters(
      paramLabel = "COMMAND",
      arity = "1..*",
      description = "The command that starts the program.")
  private List<String> command = new ArrayList<>();

  /** Even without "--", the options after the program's name are the program's. */
  @Spec
  void stopAtTheProgram(CommandSpec spec) {
    spec.parser().stopAtPositional(true);
  }

  @Override
  public Integer call() throws IOException {
    Settings settings = Settings.find(Path.of(""));
    Rules rules = patterns.rulesToRecord(settings, outputs.builds());
    // Every option is checked before a run that may be hard to repeat.
    Output output = noGenerate ? null : outputs.open(settings, program);
    Effort effort = efforts.start(Generator.DEFAULT_BUDGET);
    Installation installation = Installation.find();
    WorkFolder work = WorkFolder.in(settings.folder());
    Generator generator = new Generator(installation, work, program.classPath(), program.jvm());

    List<Path> earlier = Recordings.filesIn(work);
    int status =
        walk.record(new Recorder(installation, work, rules), command, settings, effort.seed());
    effort = effort.restarted();
    generator.requireUseful(
        Recordings.filesIn(work).stream().filter(file -> !earlier.contains(file)).toList(), status);

    try (Progress progress = Progress.onStandardError()) {
      if (output == null) {
        progress.say("holdfast: recorded. Write the tests with `holdfast generate`.");
      } else {
        progress.say("holdfast: recorded. Writing tests...");
        outputs.report(
            generator.generate(
                rules,
                variations.wanted(),
                output,
                output.compile(effort),
                walk.address(settings),
                progress),
            System.err);
      }
    }
    return status;
  }
}
