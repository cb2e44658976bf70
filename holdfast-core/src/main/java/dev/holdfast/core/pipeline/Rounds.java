package dev.holdfast.core.pipeline;

import dev.holdfast.core.Progress;
import dev.holdfast.core.layout.Layout;
import dev.holdfast.core.layout.LineSeparators;
import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.core.select.Selection;
import dev.holdfast.core.verify.Failure;
import dev.holdfast.core.verify.Verifier;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.DropReason;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Chooses, compiles and runs tests, and mends or replaces those that fail while time allows. */
record Rounds(
    Selection selection,
    Layout layout,
    Verifier verifier,
    Destination destination,
    Summary summary,
    Progress progress) {

  private static final int MOST_ROUNDS = 5;
  private static final Pattern UNSEEN =
      Pattern.compile("cannot find symbol|cannot access|does not exist");

  /** Kept for compiling once more without the tests that failed last, and for writing. */
  private static final double LAST_SHARE = 0.06;

  /** Returns sources that have compiled as they stand, and hold only tests that have passed. */
  List<TestSource> untilAllPass(Budget budget) throws IOException {
    long deadline = budget.at(1 - LAST_SHARE);
    for (int round = 1; ; round++) {
      long start = System.currentTimeMillis();
      selection.fill();
      List<TestSource> sources = compile();
      List<Candidate> tests = toWrite();
      if (!tests.stream().allMatch(verifier::hasPassed)) {
        List<Failure> failures = verifier.run(sources, tests, deadline, progress);
        long now = System.currentTimeMillis();
        // The first round has by far the most to do, and starts with a cold compiler.
        long nextRound = round == 1 ? (now - start) / 2 : now - start;
        // Only a run shows which texts have the platform's line ends. Their tests are good ones.
        boolean convertsTexts =
            round == 1
                && failures.stream()
                    .anyMatch(failure -> convertLineSeparators(failure).isPresent());
        boolean again = convertsTexts || (round < MOST_ROUNDS && now + nextRound < deadline);
        failures.forEach(again ? this::mend : this::reject);
        if (again) {
          continue;
        }
      }
      return compiledAndPassed();
    }
  }

  private List<TestSource> compile() {
    while (true) {
      List<TestSource> sources = layout.layOut(toWrite());
      if (sources.stream().allMatch(verifier::hasCompiled)) {
        return sources;
      }
      progress.show("Compiling " + sources.size() + " test classes");
      verifier.compile(sources, layout::avoid).forEach(this::mend);
    }
  }

  private List<TestSource> compiledAndPassed() {
    while (true) {
      List<TestSource> sources = compile();
      List<Candidate> mended =
          toWrite().stream().filter(test -> !verifier.hasPassed(test)).toList();
      if (mended.isEmpty()) {
        return sources;
      }
      mended.forEach(selection::reject);
    }
  }

  /** A test that has lost an assertion may turn out to be one that an earlier run wrote. */
  private List<Candidate> toWrite() {
    return selection.chosen().stream()
        .filter(
            test -> !test.isRevised() || !destination.folder().pinnedBeside(test).contains(test))
        .toList();
  }

  private void mend(Failure failure) {
    Candidate test = failure.test();
    int uncompiled = failure.reason() == DropReason.DOES_NOT_COMPILE ? failure.statement() : -1;
    Optional<Candidate> mended =
        LineSeparators.convertExpectedText(test, uncompiled)
            .or(() -> test.withoutDiamonds(uncompiled))
            .or(() -> convertLineSeparators(failure))
            .or(() -> test.without(failure.statement()));
    mended.ifPresentOrElse(selection::revise, () -> reject(failure));
  }

  private static Optional<Candidate> convertLineSeparators(Failure failure) {
    return failure.isOnlyInVariedJvm()
        ? LineSeparators.convertTexts(failure.test(), failure.statement())
        : Optional.empty();
  }

  private void reject(Failure failure) {
    selection.reject(failure.test());
    if (failure.test().has(Draft.Trait.VARIED)) {
      return; // No call of the run is lost with it.
    }
    boolean unseen =
        destination.bed() != null
            && failure.reason() == DropReason.DOES_NOT_COMPILE
            && UNSEEN.matcher(failure.detail()).find();
    summary.drop(
        unseen ? DropReason.NOT_IN_MODULE : failure.reason(),
        failure.test().draft().method,
        failure.detail());
  }
}
