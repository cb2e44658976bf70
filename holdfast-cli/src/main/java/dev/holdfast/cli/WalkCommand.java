package dev.holdfast.cli;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.Progress;
import dev.holdfast.core.ResultFormat;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.findings.FindingsReport;
import dev.holdfast.core.findings.StoredFindings;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.shard.Split;
import dev.holdfast.walk.Budget;
import dev.holdfast.walk.console.ConsoleWalk;
import dev.holdfast.walk.page.PageScript;
import dev.holdfast.walk.web.WebWalk;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The walk command. */
@Command(
    name = "walk",
    description = "Drive a web or console application with no script.",
    customSynopsis = {"holdfast walk [OPTIONS] URL", "       holdfast walk [OPTIONS] -- java ..."})
final class WalkCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "URL | -- java ...",
      description = "The page to start at, or the program's command.")
  private List<String> subject = new ArrayList<>();

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Wall time for the whole command (default: 30s, or no limit with --steps).")
  private @Nullable Duration time;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Stop after so many actions or lines of input.")
  private @Nullable Long steps;

  @Option(names = "--seed", paramLabel = "N", description = "Seed of the search (default: 0).")
  private long seed;

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  @ResultFile(ResultFormat.JSON)
  private @Nullable Path json;

  @Option(
      names = "--since",
      paramLabel = "GIT-REF",
      description = "Start from the walks that reach changed JavaScript.")
  private @Nullable String since;

  @Option(names = "--fresh", description = "Do not start from the walks that earlier runs kept.")
  private boolean fresh;

  @Option(
      names = "--bookmarklet",
      description = "Print a bookmarklet that walks a page in any browser.")
  private boolean bookmarklet;

  @Option(
      names = {"-v", "--verbose"},
      description = "List every step on standard error.")
  private boolean verbose;

  @Option(
      names = "--include",
      paramLabel = "PATTERN",
      description = "A console program's own classes (default: the main class's package).")
  private List<String> includes = new ArrayList<>();

  @Mixin private BrowserOptions browser = new BrowserOptions();
  @Mixin private ShardOptions shards = new ShardOptions();

  @Override
  public Integer call() throws IOException {
    if (bookmarklet) {
      System.out.println(PageScript.bookmarklet());
      return ExitStatus.FINE;
    }
    if (subject.isEmpty()) {
      throw new BadInput("There is nothing to walk.", "Give an address, or -- and a java command.");
    }
    Budget budget =
        new Budget(
            time, steps, Instant.ofEpochMilli(ManagementFactory.getRuntimeMXBean().getStartTime()));
    Split split = shards.split();
    long givenSeed = seed;
    // A walk has no list of parts to share out, so each shard searches from a seed of its own.
    seed += (long) split.shard().index() << 32;
    FindingsReport report;
    try (Progress progress = Progress.onStandardError()) {
      Settings settings = Settings.find(Path.of(""));
      report =
          subject.size() == 1
              ? walkSite(budget, settings, progress)
              : walkProgram(budget, settings, progress);
      // The walk masks what the application said. Its own inputs are made up, or come from these.
      SecretMasker masker = SecretMasker.of(settings);
      subject.forEach(masker::mask);
      report = report.mapText(masker::maskKnown);
      if (split instanceof Split.Part part) {
        part.store(
            WorkFolder.in(settings.folder()), givenSeed, true, List.of(StoredFindings.of(report)));
      }
    }
    return conclude(report, json);
  }

  /** Prints and writes the report, and returns the exit status. */
  static int conclude(FindingsReport report, @Nullable Path json) {
    print(report, System.out);
    if (json != null) {
      report.writeJson(json);
    }
    if (!report.findings().isEmpty()) {
      return ExitStatus.FINDING;
    }
    return report.inconclusiveReasons().isEmpty() ? ExitStatus.FINE : ExitStatus.INCONCLUSIVE;
  }

  private FindingsReport walkSite(Budget budget, Settings settings, Progress progress)
      throws IOException {
    WebWalk walk = new WebWalk(subject.get(0), browser.toWebOptions(), settings, progress);
    if (since != null) {
      walk.since(since);
    }
    if (fresh) {
      walk.ignoreSeeds();
    }
    if (verbose) {
      walk.listSteps();
    }
    return walk.run(budget, seed);
  }

  private FindingsReport walkProgram(Budget budget, Settings settings, Progress progress)
      throws IOException {
    if (since != null) {
      throw new BadInput("--since is for web applications.", "Drop it.");
    }
    return new ConsoleWalk(subject, includes, settings).run(budget, seed, progress);
  }

  static void print(FindingsReport report, PrintStream out) {
    report.findings().forEach(finding -> out.println(finding.toText()));
    report.notes().forEach(out::println);
    report.inconclusiveReasons().forEach(out::println);
    Map<String, Long> counts = report.summary();
    long blockedCount = counts.getOrDefault("blockedRequests", 0L);
    long total = counts.getOrDefault("scriptCharacters", 0L);
    String coverage =
        counts.containsKey("branches")
            ? counts.get("branchesReached") + " of " + counts.get("branches") + " branches reached"
            : total == 0
                ? "no JavaScript seen"
                : 100 * counts.getOrDefault("scriptCharactersRun", 0L) / total
                    + "% of the JavaScript run";
    int found = report.findings().size();
    out.println(
        found
            + (found == 1 ? " finding in " : " findings in ")
            + counts.get("steps")
            + " steps; "
            + coverage
            + (blockedCount == 0
                ? ""
                : "; " + blockedCount + (blockedCount == 1 ? " request" : " requests") + " blocked")
            + (found == 0 && !report.inconclusiveReasons().isEmpty() ? "; inconclusive" : "")
            + ".");
  }
}
