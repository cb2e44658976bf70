package dev.holdfast.cli;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.Progress;
import dev.holdfast.core.explore.Exploration;
import dev.holdfast.core.explore.Explorer;
import dev.holdfast.core.pipeline.Effort;
import dev.holdfast.core.pipeline.Output;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "explore",
    description = "Search for inputs, starting from any recordings, then write tests.")
final class ExploreCommand implements Callable<Integer> {
  @Mixin private PatternOptions patterns = new PatternOptions();
  @Mixin private ProgramOptions program = new ProgramOptions();
  @Mixin private OutputOptions outputs = new OutputOptions();
  @Mixin private EffortOptions efforts = new EffortOptions();
  @Mixin private ShardOptions shards = new ShardOptions();

  @Option(
      names = "--steps",
      paramLabel = "N",
      description =
          "Try so many Scenarios for each class. With one seed, that gives the same tests every time.")
  private @Nullable Long steps;

  @Option(
      names = "--skip-covered",
      paramLabel = "FILE",
      description = "Leave out the lines that this JaCoCo XML report shows as fully covered.")
  private List<Path> coverageReports = new ArrayList<>();

  @Option(
      names = "--again",
      description = "Also search the classes that have not changed since their last search.")
  private boolean again;

  @Override
  public Integer call() throws IOException {
    Effort effort =
        efforts
            .start(steps == null ? Explorer.DEFAULT_BUDGET : Explorer.NO_BUDGET)
            .split(shards.split());
    if (steps != null && steps < 1) {
      throw new BadInput("--steps cannot be " + steps + ".", "Give it 1 or more.");
    }
    Settings settings = Settings.find(Path.of(""));
    Output output = outputs.open(settings, program);
    Explorer explorer =
        new Explorer(
            Installation.find(),
            settings,
            program.classPath(),
            program.jvm(),
            steps == null ? 0 : steps,
            coverageReports,
            again);
    try (Progress progress = Progress.onStandardError()) {
      Exploration found =
          explorer.explore(patterns.rules(settings), output, output.compile(effort), progress);
      outputs.report(found.lines(), found.json(), System.out);
      if (!found.summary().conflicts().isEmpty()) {
        return ExitStatus.FINDING;
      }
      return found.isInconclusive() ? ExitStatus.INCONCLUSIVE : ExitStatus.FINE;
    }
  }
}
