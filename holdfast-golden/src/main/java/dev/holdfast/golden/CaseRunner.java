package dev.holdfast.golden;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.Progress;
import dev.holdfast.golden.cases.BadCase;
import dev.holdfast.golden.cases.Expectation;
import dev.holdfast.golden.cases.GoldenCase;
import dev.holdfast.golden.command.Anchors;
import dev.holdfast.golden.command.Step;
import dev.holdfast.golden.run.Bench;
import dev.holdfast.golden.run.Benches;
import dev.holdfast.golden.run.NeedsProcess;
import dev.holdfast.golden.run.Outcome;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Runs and judges single cases, from any number of threads. */
final class CaseRunner implements AutoCloseable {
  private final Supplier<Anchors> newAnchors;
  private final Commands shared;
  private final Rules rules;
  private final Benches benches;
  private final WarmPolicy warm;

  private record Commands(List<Step> steps, Anchors anchors) {
    static Commands of(List<String> commands, Anchors anchors) {
      return new Commands(
          commands.stream().map(command -> new Step(command, anchors)).toList(), anchors);
    }
  }

  CaseRunner(
      List<String> commands,
      Supplier<Anchors> newAnchors,
      Rules rules,
      Benches benches,
      Progress progress) {
    this.newAnchors = newAnchors;
    this.rules = rules;
    this.benches = benches;
    shared = Commands.of(commands, newAnchors.get());
    warm = new WarmPolicy(!rules.fork(), progress);
  }

  /** Only with {@code pinning} does the judgement carry updates. */
  Judgement run(GoldenCase source, boolean pinning) throws InterruptedException {
    if (rules.lists().skips(source.id())) {
      return new Judgement(rules.lists().judge(source.result(Verdict.SKIP)));
    }
    long start = System.nanoTime();
    // The expected file of a known failure says what is right, not what happens.
    boolean failureExpected = rules.lists().expectsFailure(source.id());
    boolean pin = pinning && !failureExpected;
    Judgement judgement;
    try {
      judgement =
          onBench(source, judged -> !failureExpected && (!pin || judged.updates().isEmpty()));
    } catch (BadCase | BadInput e) {
      judgement = failure(source, String.valueOf(e.getMessage()));
    } catch (IOException | UncheckedIOException e) {
      judgement = failure(source, "it could not be run: " + e);
    } catch (StackOverflowError e) {
      judgement =
          failure(
              source,
              "a filter or wildcard is too complex for this output; repeat a class such as [ab]*, not a group");
    }
    if (pin && !passed(judgement) && judgement.updates().isEmpty()) {
      String message =
          judgement.result().message()
              + " (not updated: only a normal run is pinned, and only in files)";
      judgement = new Judgement(judgement.result().withMessage(message));
    }
    Result result =
        rules
            .lists()
            .judge(judgement.result())
            .withTime(Duration.ofNanos(System.nanoTime() - start));
    return pin
        ? new Judgement(result, judgement.updates(), judgement.unexpectedError())
        : new Judgement(result);
  }

  private Judgement onBench(GoldenCase source, Predicate<Judgement> warmPassSettles)
      throws IOException, InterruptedException, BadCase {
    Expectation expectation = Expectation.of(source, rules.comments(), rules.allowNoComments());
    List<String> ownSteps = expectation.steps();
    Commands commands = ownSteps.isEmpty() ? shared : Commands.of(ownSteps, newAnchors.get());
    Function<Outcome, Judgement> judge =
        outcome -> new Judge(source, expectation, outcome, rules, commands.anchors()).judge();
    Bench bench = benches.borrow();
    boolean intact = false;
    try {
      long start = System.nanoTime();
      Judgement warmJudgement = null;
      if (ownSteps.isEmpty() && !expectation.isEmpty() && warm.allows(source, commands.steps())) {
        try {
          warmJudgement = judge.apply(bench.runWarm(source, expectation, commands.steps()));
        } catch (NeedsProcess e) {
          warm.miss(source, String.valueOf(e.getMessage()));
        }
      }
      Judgement judgement;
      if (warmJudgement != null && passed(warmJudgement) && warmPassSettles.test(warmJudgement)) {
        warm.hit(source, Duration.ofNanos(System.nanoTime() - start));
        judgement = warmJudgement;
      } else {
        // The warm JVM is sandboxed, so this is the only run with effects outside the scratch
        // directory.
        judgement = judge.apply(bench.runInProcesses(source, expectation, commands.steps()));
        if (warmJudgement != null && passed(warmJudgement) != passed(judgement)) {
          warm.reportMismatch(source);
        }
      }
      intact = bench.isIntact();
      return judgement;
    } finally {
      benches.giveBack(bench, intact);
    }
  }

  private static boolean passed(Judgement judgement) {
    return judgement.result().verdict() == Verdict.PASS;
  }

  private static Judgement failure(GoldenCase source, String message) {
    return new Judgement(source.result(Verdict.FAIL).withMessage(message));
  }

  int casesSettledWarm() {
    return warm.hits();
  }

  @Override
  public void close() {
    benches.close();
  }
}
