package dev.holdfast.check.watch;

import dev.holdfast.check.Check;
import dev.holdfast.check.CheckJob;
import dev.holdfast.check.DelegatedRun;
import dev.holdfast.check.Session;
import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.CompileErrors;
import dev.holdfast.check.run.ClassResult;
import dev.holdfast.check.run.TestClass;
import dev.holdfast.check.tell.JavaSource;
import dev.holdfast.check.tell.Teller;
import dev.holdfast.core.BadInput;
import dev.holdfast.suite.report.Report;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Checks again on every save, until the process is stopped. */
public final class Watch implements Closeable {
  /** A look at the workers' memory costs each of them a full collection. */
  private static final int RUNS_BETWEEN_RESTS = 10;

  private final CheckJob job;
  private final Session session;
  private final Supplier<Report> reports;
  private WarmTests tests;
  private ProjectFiles files;
  private boolean worthARest = true;
  private int runs;

  private Watch(CheckJob job, Session session, Supplier<Report> reports) throws IOException {
    this.job = job;
    this.session = session;
    this.reports = reports;
    tests = new WarmTests(session.build(), session.limits());
    files = new ProjectFiles(tests.build().project(), job.progress()::say);
  }

  /** Never returns. Each run gets a report of its own. */
  public static void run(CheckJob job, Supplier<Report> reports)
      throws IOException, InterruptedException {
    try (Session session = new Session(job, "watch");
        Watch watch = new Watch(job, session, reports)) {
      for (Set<Path> causes = Set.of(); ; causes = watch.files.awaitChanges()) {
        watch.runFor(causes);
      }
    }
  }

  private void runFor(Set<Path> causes) throws IOException {
    long started = System.nanoTime();
    if (!causes.stream().allMatch(files::isSource)) {
      tests.doubtEverything();
      worthARest = true;
    }
    String outcome;
    try {
      outcome = check();
    } catch (CompileErrors errors) {
      outcome = giveUp(session.refuse(errors));
    } catch (BadInput problem) {
      outcome = giveUp(problem);
    } catch (NoSuchFileException e) {
      outcome =
          giveUp(
              new BadInput(
                  e.getFile() + " vanished during the run.", "Save a file to run again.", e));
    }
    files.afterRun(causes);
    if (!outcome.isEmpty()) {
      double seconds = (System.nanoTime() - started) / 1e9;
      job.progress()
          .say(
              String.format(
                  Locale.ROOT,
                  "%s (%.2f s). Watching for changes; Ctrl-C stops.",
                  outcome,
                  seconds));
      // Standard error may be going to a file in the project.
      files.ignoreWhatRunsWrite();
    }
    if ((worthARest || ++runs % RUNS_BETWEEN_RESTS == 0) && !files.hasNewSource()) {
      rest();
    }
  }

  /** Returns a few words on what ran, or none if a new save has made the run pointless. */
  private String check() throws IOException, CompileErrors {
    Build build = session.build();
    if (build != tests.build()) {
      close();
      tests = new WarmTests(build, session.limits());
      files = new ProjectFiles(build.project(), job.progress()::say);
    }
    Optional<DelegatedRun> delegated = session.findDelegatedRun(build);
    if (delegated.isPresent()) {
      Report report = reports.get();
      if (!delegated.get().runTests(report)) {
        throw session.noTestsFound();
      }
      report.finish();
      worthARest = false;
      return "Ran the build's tests";
    }
    build.update(Map.of());
    tests.update();
    List<TestClass> classes = tests.selection().toRun(TestClass.allIn(build, job.patterns()));
    long unaffected = tests.selection().standing();
    Teller teller = new Teller(session.changes(), tests.probing(), job.here());
    List<ClassResult> results =
        tests.run(classes, teller, files::hasNewSource, session.progressThrough(classes));
    job.progress().close();
    if (results.size() < classes.size()) {
      return "";
    }
    long ran = results.stream().filter(result -> !result.tests().isEmpty()).count();
    if (ran + unaffected == 0) {
      throw session.noTestsFound();
    }
    Report report = reports.get();
    boolean blamed = teller.tell(results, report, job.out());
    session.reportOmissions(build, report);
    report.finish();
    session.moveBaselineOn(blamed);
    // A test that failed on its own time limit has left its loop spinning.
    worthARest |=
        results.stream()
            .flatMap(result -> result.failures().stream())
            .anyMatch(test -> test.failure != null && !test.failure.isAssertion);
    return "Ran " + ran + " of " + (ran + unaffected) + " test classes";
  }

  private String giveUp(BadInput problem) {
    job.progress().say("holdfast: " + Check.abandon(reports.get(), problem).getMessage());
    return "Ran nothing";
  }

  private void rest() throws IOException {
    worthARest = false;
    // The parser is slow to load, and the first failure should not wait for it.
    new JavaSource("class Rehearsal {}").root();
    try {
      tests.build().rest();
      tests.rest();
    } catch (BadInput shownByTheNextRun) {
      worthARest = true;
    }
    System.gc();
  }

  @Override
  public void close() throws IOException {
    tests.close();
    files.close();
  }
}
