package dev.holdfast.cli;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.pipeline.Effort;
import dev.holdfast.core.pipeline.Output;
import dev.holdfast.core.pipeline.Summary;
import dev.holdfast.core.record.Generator;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "generate", description = "Write tests from all the recordings in .holdfast.")
final class GenerateCommand implements Callable<Integer> {
  @Mixin private OutputOptions outputs = new OutputOptions();
  @Mixin private ProgramOptions program = new ProgramOptions();
  @Mixin private EffortOptions efforts = new EffortOptions();
  @Mixin private VariationOptions variations = new VariationOptions();
  @Mixin private ShardOptions shards = new ShardOptions();

  @Option(names = "--exclude", paramLabel = "PATTERN", description = "Leave these out. Repeatable.")
  private List<String> excludes = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Effort effort = efforts.start(Generator.DEFAULT_BUDGET).split(shards.split());
    Settings settings = Settings.find(Path.of(""));
    Output output = outputs.open(settings, program);
    Rules rules = settings.rules(List.of(), excludes);
    WorkFolder work = WorkFolder.in(settings.folder());
    Generator generator =
        new Generator(Installation.find(), work, program.classPath(), program.jvm());
    try (Progress progress = Progress.onStandardError()) {
      Summary summary =
          generator.generate(
              rules, variations.wanted(), output, output.compile(effort), null, progress);
      outputs.report(summary, System.out);
      if (!summary.conflicts().isEmpty()) {
        return ExitStatus.FINDING;
      }
      return summary.isInconclusive() ? ExitStatus.INCONCLUSIVE : ExitStatus.FINE;
    }
  }
}
