package dev.holdfast.cli;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.diff.DiffFinding;
import dev.holdfast.core.explore.CrashFinding;
import dev.holdfast.core.findings.ReplayFile;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import dev.holdfast.walk.console.ConsoleFinding;
import dev.holdfast.walk.console.ConsoleWalk;
import dev.holdfast.walk.web.PlaywrightTest;
import dev.holdfast.walk.web.WebFinding;
import dev.holdfast.walk.web.WebReplay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The replay command, which hands each file to whatever knows its kind. */
@Command(
    name = "replay",
    description = "Run one finding again. Status 1 means that it still happens.")
final class ReplayCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "The file that a finding was saved in.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Where a walked site's starting page is now.")
  private @Nullable String url;

  @Option(
      names = "--playwright",
      paramLabel = "DIR",
      description = "Do not run a web finding, but write it there as a Playwright test in Java.")
  private @Nullable Path playwright;

  @Mixin private BrowserOptions browser = new BrowserOptions();
  @Mixin private ReportOptions reports = new ReportOptions();

  @Override
  public Integer call() throws IOException {
    List<ReplayFile> findings = files.stream().map(ReplayFile::read).toList();
    if (playwright != null) {
      for (ReplayFile finding : findings) {
        System.out.println("Wrote " + PlaywrightTest.export(finding, url, playwright));
      }
      return ExitStatus.FINE;
    }
    Settings settings = Settings.find(Path.of(""));
    Report report = reports.openVerbose("replay");
    for (ReplayFile finding : findings) {
      Result result = replay(finding, settings);
      report.add(result);
      if (result.verdict() == Verdict.SKIP) {
        report.inconclusive(
            finding.path() + " was not replayed to its end, so its fault may remain.");
      }
    }
    return ReportOptions.status(report.finish());
  }

  private Result replay(ReplayFile file, Settings settings) throws IOException {
    return switch (file.kind()) {
      case WebFinding.KIND -> WebReplay.run(file, url, browser.toWebOptions(), settings);
      case ConsoleFinding.KIND -> ConsoleWalk.replay(file, settings);
      case CrashFinding.KIND -> {
        try (Progress progress = Progress.onStandardError()) {
          yield file.body(CrashFinding.class)
              .replay(
                  Installation.find(),
                  settings.rules(List.of(), List.of()),
                  WorkFolder.in(settings.folder()),
                  progress);
        }
      }
      case DiffFinding.KIND -> {
        try (Progress progress = Progress.onStandardError()) {
          yield file.body(DiffFinding.class)
              .replay(
                  Installation.find(),
                  settings.rules(List.of(), List.of()),
                  WorkFolder.in(settings.folder()),
                  progress);
        }
      }
      default ->
          throw new BadInput(
              file.path() + " holds \"" + file.kind() + "\", which cannot be replayed.",
              "Name a file that Holdfast saved with a finding.");
    };
  }
}
