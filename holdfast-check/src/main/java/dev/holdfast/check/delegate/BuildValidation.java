package dev.holdfast.check.delegate;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.Progress;
import dev.holdfast.core.project.BuildProcess;
import dev.holdfast.core.project.Project;
import dev.holdfast.core.project.ProjectReader;
import dev.holdfast.suite.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Has Maven run the steps that can fail {@code mvn test} without a test, such as Checkstyle. */
public final class BuildValidation {
  private BuildValidation() {}

  /** Adds a problem to {@code report} if one of them fails. */
  public static void run(
      Project.Validation validation,
      ProjectReader reader,
      Path workDirectory,
      Progress progress,
      Report report)
      throws IOException {
    Path passMarker = reader.getDescriptionDirectory().resolve("validated");
    if (Files.exists(passMarker)) {
      return;
    }
    progress.say("Maven runs " + String.join(", ", validation.goals()) + "...");
    BuildProcess.Outcome outcome = reader.getProcess().runValidation(validation, workDirectory);
    if (outcome.exitStatus() != 0) {
      report.problem("Maven failed. Its output is in " + outcome.log() + ":\n" + outcome.getTail());
    } else if (!validation.readsSources()) {
      AtomicFiles.write(passMarker, "");
    }
  }
}
