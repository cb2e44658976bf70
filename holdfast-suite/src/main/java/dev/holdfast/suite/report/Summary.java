package dev.holdfast.suite.report;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** A finished run. */
public final class Summary {
  private final String title;
  private final List<Result> results;
  private final List<String> problems;
  private final List<String> warnings;
  private final List<String> inconclusiveReasons;

  Summary(
      String title,
      List<Result> results,
      List<String> problems,
      List<String> warnings,
      List<String> inconclusiveReasons) {
    this.title = title;
    this.results = Collections.unmodifiableList(new ArrayList<>(results));
    this.problems = Collections.unmodifiableList(new ArrayList<>(problems));
    this.warnings = Collections.unmodifiableList(new ArrayList<>(warnings));
    this.inconclusiveReasons = Collections.unmodifiableList(new ArrayList<>(inconclusiveReasons));
  }

  /** A copy with {@code mapper} applied to every result's texts and to every other message. */
  public Summary mapText(UnaryOperator<String> mapper) {
    return new Summary(
        title,
        results.stream().map(result -> result.mapText(mapper)).collect(toList()),
        problems.stream().map(mapper).collect(toList()),
        warnings.stream().map(mapper).collect(toList()),
        inconclusiveReasons.stream().map(mapper).collect(toList()));
  }

  public String title() {
    return title;
  }

  public List<Result> results() {
    return results;
  }

  /** Faults that belong to no one result and fail the run, such as a wrong declared count. */
  public List<String> problems() {
    return problems;
  }

  /** Things worth a look that do not fail the run. */
  public List<String> warnings() {
    return warnings;
  }

  /** What could not be checked, each with its cause and remedy. */
  public List<String> inconclusiveReasons() {
    return inconclusiveReasons;
  }

  public long count(Verdict verdict) {
    return results.stream().filter(result -> result.verdict() == verdict).count();
  }

  /** Whether everything was checked and nothing failed. */
  public boolean succeeded() {
    return !failed() && inconclusiveReasons.isEmpty();
  }

  /** Whether a result or a problem fails the run. An inconclusive run need not have failed. */
  public boolean failed() {
    return !problems.isEmpty() || results.stream().anyMatch(result -> result.verdict().failsRun());
  }

  /** The counts in words: "12 passed, 0 failed, 1 skipped". */
  @Override
  public String toString() {
    return describe(this::count, problems.size())
        + (succeeded() || failed() ? "" : "; inconclusive");
  }

  /** The same words for counts that are kept elsewhere. */
  public static String describe(ToLongFunction<Verdict> counter, int problems) {
    StringJoiner counts = new StringJoiner(", ");
    for (Verdict verdict : Verdict.values()) {
      long count = counter.applyAsLong(verdict);
      if (count > 0 || verdict == Verdict.PASS || verdict == Verdict.FAIL) {
        counts.add(count + " " + verdict.phrase());
      }
    }
    if (problems > 0) {
      counts.add(problems + (problems == 1 ? " other problem" : " other problems"));
    }
    return counts.toString();
  }
}
