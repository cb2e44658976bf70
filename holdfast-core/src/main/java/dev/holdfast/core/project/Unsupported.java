package dev.holdfast.core.project;

import java.nio.file.Path;
import java.util.List;

/**
 * The parts of a module's build that only its build tool can run.
 *
 * @param buildSteps steps that may write or change class files, such as another language's compiler
 * @param testSettings settings that change only how the tests run
 * @param reportDirectories where the build tool writes its JUnit XML reports
 */
public record Unsupported(
    List<String> buildSteps, List<String> testSettings, List<Path> reportDirectories) {
  public static final Unsupported NOTHING = new Unsupported(List.of(), List.of(), List.of());
}
