package dev.holdfast.check;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.CompileErrors;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.check.run.ClassResult;
import dev.holdfast.check.run.Probing;
import dev.holdfast.check.run.Runner;
import dev.holdfast.check.run.TestClass;
import dev.holdfast.check.run.Tracing;
import dev.holdfast.check.tell.Change;
import dev.holdfast.check.tell.Teller;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.facts.Facts;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Summary;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compiles what changed and runs every test, once. */
public final class Check {
  private Check() {}

  /**
   * The report is finished even when this throws BadInput, so that no old file is left to mislead.
   *
   * @param traced whether to save the lines that each test runs
   */
  public static Summary run(CheckJob job, boolean traced, Report report) throws IOException {
    long start = System.currentTimeMillis();
    try (Session session = new Session(job, "check")) {
      Build build = session.build();
      Optional<DelegatedRun> delegated = session.findDelegatedRun(build);
      if (delegated.isPresent()) {
        if (!delegated.get().runTests(report)) {
          throw session.noTestsFound();
        }
        if (traced) {
          report.inconclusive("--trace noted no lines, because the build tool ran the tests.");
        }
        return report.finish();
      }
      try {
        build.update(Map.of());
      } catch (CompileErrors errors) {
        throw session.refuse(errors);
      }
      List<Change> changes = session.changes();
      Probing probing =
          new Probing(build.units(), traced ? Probing.Extra.LINES : Probing.Extra.NONE);
      for (Unit unit : build.units()) {
        probing.update(
            unit,
            changes.stream()
                .map(Change::className)
                .filter(unit.classes()::containsKey)
                .collect(toSet()));
      }
      Tracing tracing = traced ? new Tracing(build.units(), probing) : null;
      List<TestClass> classes = TestClass.allIn(build, job.patterns());
      List<ClassResult> results =
          Runner.plain(build, probing, session.limits())
              .run(classes, () -> false, session.progressThrough(classes));
      job.progress().close();
      if (results.stream().allMatch(result -> result.tests().isEmpty())) {
        throw session.noTestsFound();
      }
      if (tracing != null) {
        new Facts(WorkFolder.in(job.settingsFolder()))
            .add(tracing.tracesOf(results, start), "last");
      }
      session.moveBaselineOn(
          new Teller(changes, probing, job.here()).tell(results, report, job.out()));
      session.reportOmissions(build, report);
      session.validate(build, results, report);
      return report.finish();
    } catch (BadInput reason) {
      throw abandon(report, reason);
    }
  }

  /** Finishes the report of a run that could not take place. */
  public static BadInput abandon(Report report, BadInput reason) {
    report.problem(String.valueOf(reason.getMessage()).lines().findFirst().orElse(""));
    report.finish();
    return reason;
  }
}
