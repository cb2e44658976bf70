package dev.holdfast.cli;

import dev.holdfast.check.Check;
import dev.holdfast.check.watch.Watch;
import dev.holdfast.core.BadInput;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Compile afresh, run the tests, and show what changed.")
final class CheckCommand implements Callable<Integer> {
  @Option(
      names = {"-w", "--watch"},
      description = "Stay, and on each save rerun the tests that it can affect.")
  private boolean watch;

  @Option(
      names = "--trace",
      description = "Note the lines that each test runs, for `report` and `why`.")
  private boolean trace;

  @Mixin private CheckOptions options = new CheckOptions();
  @Mixin private ReportOptions reports = new ReportOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (watch && trace) {
      throw new BadInput(
          "--trace needs a run of all tests, which --watch avoids.", "Give one of the two.");
    } else if (watch) {
      Watch.run(options.job(), () -> reports.openAndKeep("check"));
      return ExitStatus.FINE;
    }
    return ReportOptions.status(Check.run(options.job(), trace, reports.openAndKeep("check")));
  }
}
