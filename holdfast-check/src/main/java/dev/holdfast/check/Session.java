package dev.holdfast.check;

import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.CompileErrors;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.check.delegate.BuildValidation;
import dev.holdfast.check.delegate.UnsupportedFeatures;
import dev.holdfast.check.run.ClassResult;
import dev.holdfast.check.run.Runner;
import dev.holdfast.check.run.TestClass;
import dev.holdfast.check.tell.Baseline;
import dev.holdfast.check.tell.Change;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.Project;
import dev.holdfast.core.project.ProjectReader;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.suite.report.Report;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A command's hold on a project: its folder under .holdfast, its build and its baselines. */
public final class Session implements Closeable {
  private final CheckJob job;
  private final ProjectSource source;
  private final Runner.Limits limits;
  private final Path folder;
  private final Closeable lock;
  private final List<Baseline> baselines = new ArrayList<>();
  private @Nullable Build build;

  /** Sessions of different activities can be open at once, as when accepting during a watch. */
  public Session(CheckJob job, String activity) throws IOException {
    this.job = job;
    limits = job.settings().limits();
    source = new ProjectSource(job.settings(), job.here(), job.settingsFolder());
    source.requireTests();
    WorkFolder work = WorkFolder.in(source.root());
    lock = work.lock(activity);
    folder = work.folder(activity);
  }

  public Runner.Limits limits() {
    return limits;
  }

  /** The build, not yet brought up to date. It is a new one if the project has changed. */
  public Build build() throws IOException {
    Project project = source.read(job.progress()::say);
    for (BuildModule module : project.modules()) {
      SecretMasker.followBuildVariables(module.tests().environment(), module.tests().jvmOptions());
    }
    if (build == null || !build.project().equals(project)) {
      closeBuild();
      build = new Build(project, project.modulesAt(job.here()), folder, job.progress());
      for (Unit unit : build.units()) {
        if (!unit.holdsTests()) {
          baselines.add(new Baseline(unit));
        }
      }
    }
    return build;
  }

  /** Present if the build has parts that only its build tool can reproduce. */
  public Optional<DelegatedRun> findDelegatedRun(Build current) throws IOException {
    Optional<ProjectReader> reader = source.getReader();
    List<String> reasons = reader.isEmpty() ? List.of() : UnsupportedFeatures.findAll(current);
    return reasons.isEmpty()
        ? Optional.empty()
        : reader.map(each -> new DelegatedRun(job, current, each.getProcess(), reasons));
  }

  /** Reports what was left out of a run that had no build tool to hand it to. */
  public void reportOmissions(Build current, Report report) throws IOException {
    if (source.getReader().isEmpty()) {
      for (String feature : UnsupportedFeatures.findAll(current)) {
        report.inconclusive(
            "Holdfast left out "
                + feature
                + ". Run it in a Maven or Gradle project, and give no paths.");
      }
    }
  }

  /** Reports what fails the build although every test has passed. Named tests are run alone. */
  void validate(Build current, List<ClassResult> results, Report report) throws IOException {
    if (!job.patterns().patterns().isEmpty()
        || results.stream().anyMatch(result -> !result.failures().isEmpty())) {
      return;
    }
    RequiredTests.reportEmptyRuns(current, results, report);
    Project.Validation validation = current.project().validation();
    if (validation != null) {
      BuildValidation.run(
          validation, source.getReader().orElseThrow(), folder, job.progress(), report);
    }
  }

  public List<Change> changes() throws IOException {
    List<Change> changes = new ArrayList<>();
    for (Baseline baseline : baselines) {
      changes.addAll(baseline.changes());
    }
    return changes;
  }

  /** Takes the present code as the old behaviour, unless some test may yet object to a change. */
  public void moveBaselineOn(boolean aChangeWasBlamed) throws IOException {
    boolean ranAll =
        job.patterns().patterns().isEmpty()
            && build != null
            && build.modules().equals(build.project().modules());
    for (Baseline baseline : baselines) {
      if (!baseline.exists() || (ranAll && !aChangeWasBlamed)) {
        baseline.advance();
      }
    }
  }

  /** A listener that shows how far a run has come. */
  public Consumer<ClassResult> progressThrough(List<TestClass> classes) {
    AtomicInteger done = new AtomicInteger();
    AtomicInteger failed = new AtomicInteger();
    return result ->
        job.progress()
            .show(
                done.incrementAndGet()
                    + " of "
                    + classes.size()
                    + " test classes, "
                    + failed.addAndGet(result.failures().size())
                    + " failed");
  }

  /** Prints javac's words, and returns what ends the command. */
  public BadInput refuse(CompileErrors errors) {
    job.progress().say(errors.printed().replace(job.here() + File.separator, ""));
    return new BadInput(
        "The " + (errors.unit().holdsTests() ? "tests" : "sources") + " do not compile.",
        errors
                .printed()
                .matches(
                    "(?s).*package (dev\\.holdfast\\.runtime|org\\.mockito)\\S* does not exist.*")
            ? "A test library is missing from the build. \"holdfast init\" prints the lines to add."
            : errors.testsNameSomethingGone()
                ? "Fix the errors above. If a test calls a method that is gone, \"holdfast accept\" lists it."
                : "Fix the errors above.");
  }

  public BadInput noTestsFound() {
    List<String> patterns = job.patterns().patterns();
    return patterns.isEmpty()
        ? new BadInput(
            "No tests found in " + source.root() + ".",
            "Write JUnit tests, or let \"holdfast record\" or \"holdfast explore\" write some. If there are tests, see that the build does not skip them.")
        : new BadInput(
            "No tests found that match " + String.join(" or ", patterns) + ".",
            "Name a package, a class or Class#method; * stands for any text.");
  }

  private void closeBuild() throws IOException {
    if (build != null) {
      build.close();
      build = null;
    }
    baselines.clear();
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      job.progress().close();
      closeBuild();
    }
  }
}
