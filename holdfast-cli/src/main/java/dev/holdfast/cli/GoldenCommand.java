package dev.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.Progress;
import dev.holdfast.core.Terminal;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.project.Fingerprint;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.shard.Split;
import dev.holdfast.golden.Approval;
import dev.holdfast.golden.Golden;
import dev.holdfast.golden.Session;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Summary;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "golden",
    description = "Compare a program's output and errors with files.",
    sortOptions = false)
final class GoldenCommand implements Callable<Integer> {
  private static final int VFORK_DEPRECATED_IN = 25;

  @Parameters(arity = "0..1", paramLabel = "DIR", description = "The folder of cases.")
  private @Nullable Path folder;

  @Option(
      names = "--run",
      paramLabel = "COMMAND",
      description = "Run this for each case; {} is the input's name. Repeat it for more steps.")
  private String[] steps = {};

  @Option(names = "--build", paramLabel = "COMMAND", description = "Run this once, first.")
  private @Nullable String build;

  @Option(names = "--update", description = "Write what the cases do into their expected files.")
  private boolean update;

  @Option(names = "--review", description = "Like --update, but ask about each failure.")
  private boolean review;

  @Option(
      names = "--only",
      paramLabel = "PATTERN",
      description = "Run these cases or groups. Repeatable.")
  private String[] only = {};

  @Option(
      names = "--inputs",
      paramLabel = "PATTERN",
      description = "Which files are inputs, such as '*.c'. Repeatable.")
  private String[] inputs = {};

  @Option(
      names = "--comments",
      paramLabel = "MARKER",
      description = "Read expectations from comments such as 'MARKER expect: 3'.")
  private @Nullable String commentMarker;

  @Option(names = "--timeout", paramLabel = "TIME", description = "For each case (default: 60s).")
  private @Nullable Duration timeout;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Cases at a time (default: one a processor).")
  private int jobs = Runtime.getRuntime().availableProcessors();

  @Option(names = "--fork", description = "Start a JVM for each case of a java command.")
  private boolean fork;

  @Mixin private ReportOptions reports = new ReportOptions();
  @Mixin private ShardOptions shards = new ShardOptions();

  @Override
  public Integer call() throws IOException {
    if (jobs < 1) {
      throw new BadInput("--jobs cannot be " + jobs + ".", "Give it 1 or more.");
    }
    Split split = shards.split();
    startProcessesDirectly();
    Approval approval = approval();
    Report report = reports.openAndKeep("golden");
    Golden golden =
        Golden.in(folder)
            .run(steps)
            .build(build)
            .only(only)
            .shard(split.shard())
            .inputs(inputs)
            .comments(commentMarker)
            .timeout(timeout)
            .fork(fork);
    try (Session session = golden.open(Progress.onStandardError())) {
      session.run(jobs, approval, report);
    } catch (InterruptedException signalled) {
      // The JVM is already ending, with the signal's status.
      return ExitStatus.FINDING;
    }
    Summary summary = report.finish();
    if (split instanceof Split.Part part) {
      summary = MaskingReporters.maskSummary(summary);
      List<Serializable> items = new ArrayList<>(summary.warnings());
      summary.results().forEach(result -> items.add(StoredResult.of(result)));
      long inputs = new Fingerprint().add(part.words().toString()).value();
      part.store(WorkFolder.in(Settings.folderAround(Path.of(""))), inputs, true, items);
    }
    return ReportOptions.status(summary);
  }

  /** The default way runs a helper program first, which doubles the cost of a small case. */
  private static void startProcessesDirectly() {
    if (System.getProperty("os.name").equals("Linux")
        && Runtime.version().feature() < VFORK_DEPRECATED_IN) {
      System.setProperty("jdk.lang.Process.launchMechanism", "VFORK");
    }
  }

  private @Nullable Approval approval() {
    if (review) {
      return Approval.byReview(
          new BufferedReader(new InputStreamReader(System.in, UTF_8)),
          new PrintStream(System.err, true, UTF_8),
          Terminal.wantsColour());
    }
    return update ? Approval.all() : null;
  }
}
