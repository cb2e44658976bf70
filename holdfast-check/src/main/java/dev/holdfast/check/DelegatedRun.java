package dev.holdfast.check;

import dev.holdfast.check.compile.Build;
import dev.holdfast.check.delegate.XmlTestReports;
import dev.holdfast.check.tell.OutdatedTests;
import dev.holdfast.core.project.BuildProcess;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Has the build tool run the tests, and reports its results as Holdfast's own. */
public record DelegatedRun(CheckJob job, Build build, BuildProcess process, List<String> reasons) {
  private static final Pattern COMPILE_ERROR =
      Pattern.compile("(?i)compilation (error|failure|failed)");

  /** Returns false, and leaves {@code report} empty, if the build passed and ran no named test. */
  public boolean runTests(Report report) throws IOException {
    String tool = process.tool().title;
    job.progress()
        .say(
            tool
                + " runs the tests, since only it can reproduce "
                + String.join(", ", reasons)
                + ".");
    XmlTestReports xmlReports = new XmlTestReports(build.modules());
    BuildProcess.Outcome outcome =
        process.runTests(build.project(), build.modules(), build.folder());
    List<Path> unreadable = new ArrayList<>();
    List<Result> all = xmlReports.readResults(unreadable);
    List<Result> selected = all.stream().filter(this::isSelected).toList();
    boolean buildFailed = outcome.exitStatus() != 0;
    if (!buildFailed && selected.isEmpty() && unreadable.isEmpty()) {
      return false;
    }
    if (buildFailed && !hasFailure(selected) && COMPILE_ERROR.matcher(outcome.output()).find()) {
      throw process.createError(outcome, "compile");
    }
    addResults(selected, report);
    if (buildFailed && !hasFailure(all)) {
      report.problem(
          tool + " failed. Its output is in " + outcome.log() + ":\n" + outcome.getTail());
    } else if (buildFailed
        && !hasFailure(selected)
        && (selected.isEmpty() || countTestRuns() > 1)) {
      report.inconclusive(
          tool
              + " stopped at a failing test that was not named, maybe before one that was."
              + " Run check without naming tests.");
    }
    unreadable.forEach(
        file ->
            report.inconclusive(
                "The test report " + file + " is not well-formed. Run check again."));
    CheckSettings settings = job.settings();
    if (settings.java() != null
        || !settings.jvmOptions().isEmpty()
        || !settings.javacOptions().isEmpty()) {
      report.inconclusive(
          tool
              + " ran the tests without --java, --jvm-option and --javac-option."
              + " Set them in the build instead.");
    }
    return true;
  }

  private void addResults(List<Result> results, Report report) throws IOException {
    OutdatedTests outdated = new OutdatedTests();
    for (Result result : results) {
      report.add(result);
      if (result.verdict() == Verdict.SKIP && OutdatedTests.isOutdatedReason(result.message())) {
        outdated.add(result.id(), result.message());
      } else if (result.verdict() == Verdict.SKIP
          && result.message().isEmpty()
          && OutdatedTests.canBeOutdated(result.groups().get(0), listSourceRoots())) {
        outdated.add(
            result.id(), "its report gives no reason, and its class names private members.");
      }
    }
    outdated.addTo(report);
  }

  private List<Path> listSourceRoots() {
    return build.modules().stream()
        .flatMap(module -> module.sourceSets().stream())
        .flatMap(sourceSet -> sourceSet.sources().stream())
        .map(FileSet::root)
        .toList();
  }

  /** A failure of a class's set-up counts for each of its methods. */
  private boolean isSelected(Result result) {
    String className = result.groups().get(0);
    String method = result.name().replaceFirst("(?s)[(\\[].*", "");
    boolean isSetUp = method.isEmpty() || method.equals("initializationError");
    return isSetUp ? job.patterns().matchClass(className) : job.patterns().match(className, method);
  }

  private long countTestRuns() {
    return build.modules().stream().mapToLong(module -> module.listTestRuns().size()).sum();
  }

  private static boolean hasFailure(List<Result> results) {
    return results.stream().anyMatch(result -> result.verdict().failsRun());
  }
}
