package dev.holdfast.check;

import dev.holdfast.check.compile.Build;
import dev.holdfast.check.run.ClassResult;
import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.BuildTool;
import dev.holdfast.core.project.TestRun;
import dev.holdfast.suite.report.Report;
import java.util.List;

/** Fails a run that found no test where the build requires one, as with failIfNoTests. */
final class RequiredTests {
  private RequiredTests() {}

  static void reportEmptyRuns(Build build, List<ClassResult> results, Report report) {
    for (BuildModule module : build.modules()) {
      for (TestRun run : module.listTestRuns()) {
        String runName = run.equals(module.tests()) ? "" : run.name();
        boolean foundTests =
            results.stream()
                .filter(result -> result.testClass().unit().module().equals(module))
                .flatMap(result -> result.tests().stream())
                .anyMatch(test -> test.runName.equals(runName));
        if (run.filter().requiresTests() && !foundTests && !isSkippedByGradle(build, run)) {
          report.problem(
              "%s of %s found no test, which fails the build. Add one, or correct its filters."
                  .formatted(run.name(), module.name()));
        }
      }
    }
  }

  /** Gradle does not start a test task that has no classes. */
  private static boolean isSkippedByGradle(Build build, TestRun run) {
    return build.project().tool() == BuildTool.GRADLE
        && build.unitsOn(run.testClassDirectories()).stream()
            .allMatch(unit -> unit.classes().isEmpty());
  }
}
