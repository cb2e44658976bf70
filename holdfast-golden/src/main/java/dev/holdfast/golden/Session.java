package dev.holdfast.golden;

import static java.util.stream.Collectors.joining;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.Progress;
import dev.holdfast.core.SignalShutdown;
import dev.holdfast.golden.cases.FileNames;
import dev.holdfast.golden.cases.GoldenCase;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The cases of one run, found and ready. Closing it removes its scratch folders and warm JVMs. */
public final class Session implements AutoCloseable {
  private final List<GoldenCase> cases;
  private final List<String> warnings;
  private final CaseRunner runner;
  private final boolean isShard;
  private final Progress progress;

  Session(
      List<GoldenCase> cases,
      List<String> warnings,
      CaseRunner runner,
      boolean isShard,
      Progress progress) {
    this.isShard = isShard;
    this.cases = cases;
    this.warnings = warnings;
    this.runner = runner;
    this.progress = progress;
  }

  /**
   * Runs the cases in parallel and reports them in order.
   *
   * @param approval null to leave every expected file alone
   */
  public void run(int jobs, @Nullable Approval approval, Report report)
      throws InterruptedException {
    warnings.forEach(report::warning);
    ExecutorService workers = Executors.newFixedThreadPool(jobs);
    try {
      Queue<Future<Judgement>> pending = new ArrayDeque<>();
      cases.forEach(
          source -> pending.add(workers.submit(() -> runner.run(source, approval != null))));
      List<Result> results = new ArrayList<>();
      int updated = 0;
      while (!pending.isEmpty()) {
        Judgement judgement = pending.remove().get();
        SignalShutdown.blockIfInProgress();
        Result result = judgement.result();
        if (result.verdict().failsRun()) {
          progress.close();
        }
        if (approval != null && !judgement.updates().isEmpty() && approval.approves(result)) {
          judgement.updates().forEach(AtomicFiles::write);
          result =
              result
                  .withVerdict(Verdict.PASS)
                  .withDetail("")
                  .withMessage(
                      judgement.updates().keySet().stream()
                          .map(FileNames::of)
                          .collect(joining(", ", "wrote ", "")));
          progress.say(result.id() + ": " + result.message());
          if (judgement.unexpectedError() != null) {
            report.warning(
                result.id() + " was updated to expect an error: " + judgement.unexpectedError());
          }
          updated++;
        }
        report.add(result);
        results.add(result);
        progress.show((cases.size() - pending.size()) + " of " + cases.size() + " cases");
      }
      if (!isShard) {
        requireComparedCase(report, results);
      }
      sumUp(approval != null, updated);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof InterruptedException interruption) {
        throw interruption;
      }
      throw new IllegalStateException(e.getCause());
    } finally {
      workers.shutdownNow();
      progress.close();
    }
  }

  /** Makes a whole run, as opposed to one shard, inconclusive if it compared no case. */
  public static void requireComparedCase(Report report, List<Result> results) {
    if (results.stream().allMatch(result -> result.verdict() == Verdict.SKIP)) {
      report.inconclusive(
          "No case was compared: all are skipped. Check skip under [golden], and --only.");
    }
  }

  private void sumUp(boolean pinning, int updated) {
    if (runner.casesSettledWarm() > 0) {
      progress.say(
          "Cases settled in warm JVMs: " + runner.casesSettledWarm() + " of " + cases.size() + ".");
    }
    if (pinning) {
      progress.say("Cases updated: " + updated + ".");
    }
  }

  List<GoldenCase> cases() {
    return cases;
  }

  List<String> warnings() {
    return warnings;
  }

  Result run(GoldenCase source) throws InterruptedException {
    return runner.run(source, false).result();
  }

  @Override
  public void close() {
    runner.close();
  }
}
