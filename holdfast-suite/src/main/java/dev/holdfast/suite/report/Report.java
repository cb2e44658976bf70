package dev.holdfast.suite.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Collects the results of one run and passes them to its reporters. Thread-safe. */
public final class Report {
  private final String title;
  private final List<Reporter> reporters;
  private final List<Result> results = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> inconclusiveReasons = new ArrayList<>();

  public Report(String title, List<? extends Reporter> reporters) {
    this.title = title;
    this.reporters = new ArrayList<>(reporters);
  }

  public synchronized void add(Result result) {
    results.add(result);
    try {
      for (Reporter reporter : reporters) {
        reporter.result(result);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Notes a fault that belongs to no one result. It fails the run. */
  public synchronized void problem(String problem) {
    problems.add(problem);
  }

  /** Records why something could not be checked. The run then neither succeeds nor fails by it. */
  public synchronized void inconclusive(String reason) {
    inconclusiveReasons.add(reason);
  }

  /** Notes something worth a look. It does not fail the run. */
  public synchronized void warning(String warning) {
    warnings.add(warning);
  }

  public synchronized Summary finish() {
    Summary summary = new Summary(title, results, problems, warnings, inconclusiveReasons);
    try {
      for (Reporter reporter : reporters) {
        reporter.finish(summary);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return summary;
  }
}
