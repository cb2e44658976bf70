package dev.holdfast.check.accept;

import dev.holdfast.check.DelegatedRun;
import dev.holdfast.check.run.ClassResult;
import dev.holdfast.checkworker.protocol.TestOutcome;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Summary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * How the tests end under the build tool. Where Holdfast cannot reproduce the whole build, it may
 * rewrite tests only if they fail in its own run just as they do there.
 */
record BuildVerdict(Summary summary) {
  /** Empty if the build tool found no test. */
  static Optional<BuildVerdict> obtain(DelegatedRun run) throws IOException {
    Report report = new Report("accept", List.of());
    return run.runTests(report) ? Optional.of(new BuildVerdict(report.finish())) : Optional.empty();
  }

  /** Compares messages, because a build tool may report tests by their display names. */
  boolean agreesWith(List<ClassResult> results) {
    List<String> unmatched = new ArrayList<>();
    summary.results().stream()
        .filter(result -> result.verdict().failsRun())
        .map(Result::message)
        .forEach(unmatched::add);
    for (ClassResult result : results) {
      for (TestOutcome test : result.failures()) {
        String message = Objects.requireNonNull(test.failure).chain.get(0).message;
        String firstLine = message.strip().lines().findFirst().orElse("").strip();
        Optional<String> match =
            unmatched.stream().filter(each -> each.contains(firstLine)).findFirst();
        if (match.isEmpty()) {
          return false;
        }
        unmatched.remove(match.get());
      }
    }
    return unmatched.isEmpty() && summary.problems().isEmpty();
  }
}
