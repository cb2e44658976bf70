package dev.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.ResultFormat;
import dev.holdfast.core.Terminal;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.facts.Facts;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.suite.report.ConsoleReporter;
import dev.holdfast.suite.report.JUnitXmlReporter;
import dev.holdfast.suite.report.JsonReporter;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Reporter;
import dev.holdfast.suite.report.Summary;
import dev.holdfast.suite.report.TapReporter;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reports verdicts. */
final class ReportOptions {
  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  @ResultFile(ResultFormat.JSON)
  private @Nullable Path json;

  @Option(names = "--junit-xml", paramLabel = "FILE", description = "Also write them as JUnit XML.")
  @ResultFile(ResultFormat.JUNIT_XML)
  private @Nullable Path junitXml;

  @Option(names = "--tap", paramLabel = "FILE", description = "Also write them as TAP.")
  @ResultFile(ResultFormat.TAP)
  private @Nullable Path tap;

  @Option(
      names = {"-v", "--verbose"},
      description = "List passes and skips too.")
  private boolean verbose;

  /** A new report that prints to standard output and, when finished, writes the named files. */
  Report open(String title) {
    return open(title, new ArrayList<>());
  }

  private Report open(String title, List<Reporter> reporters) {
    PrintStream console = new PrintStream(System.out, true, UTF_8);
    reporters.add(
        MaskingReporters.createForConsole(
            new ConsoleReporter(console, Terminal.wantsColour(), verbose)));
    if (json != null) {
      reporters.add(MaskingReporters.createForFile(json, JsonReporter::new));
    }
    if (junitXml != null) {
      reporters.add(MaskingReporters.createForFile(junitXml, JUnitXmlReporter::new));
    }
    if (tap != null) {
      reporters.add(MaskingReporters.createForFile(tap, TapReporter::new));
    }
    return new Report(title, reporters);
  }

  /** The same, and kept for {@code holdfast report} unless the project is read-only. */
  Report openAndKeep(String title) {
    Reporter keeper =
        summary -> {
          Path project = Settings.folderAround(Path.of(""));
          Path work = project.resolve(WorkFolder.NAME);
          if (Files.isWritable(Files.exists(work) ? work : project)) {
            Path file = new Facts(WorkFolder.in(project)).verdictsOf(title);
            MaskingReporters.createForFile(file, JsonReporter::new).finish(summary);
          }
        };
    return open(title, new ArrayList<>(List.of(keeper)));
  }

  /** The same, for a command whose passes and skips are news too. */
  Report openVerbose(String title) {
    verbose = true;
    return open(title);
  }

  @Nullable Path json() {
    return json;
  }

  static int status(Summary summary) {
    if (summary.failed()) {
      return ExitStatus.FINDING;
    }
    return summary.succeeded() ? ExitStatus.FINE : ExitStatus.INCONCLUSIVE;
  }
}
