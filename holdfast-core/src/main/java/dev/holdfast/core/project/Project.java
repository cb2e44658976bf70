package dev.holdfast.core.project;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A build, as its tool describes it. All paths are absolute.
 *
 * @param tool null if the paths were given by hand
 * @param unsupportedSteps steps outside the Java modules that only the build tool can run
 */
public record Project(
    Path root,
    @Nullable BuildTool tool,
    List<BuildModule> modules,
    List<String> unsupportedSteps,
    @Nullable Validation validation) {

  /**
   * The Maven goals that can fail the build but change nothing that a test sees.
   *
   * @param phase the last phase that has one
   * @param readsSources false if their verdict follows from the build files alone
   */
  public record Validation(List<String> goals, String phase, boolean readsSources) {}

  public Project withModules(List<BuildModule> newModules) {
    return new Project(root, tool, newModules, unsupportedSteps, validation);
  }

  /** The modules that a command started in this folder is about: those in it, or the one around. */
  public List<BuildModule> modulesAt(Path folder) {
    for (Path place = folder; place != null; place = place.getParent()) {
      Path parent = place;
      List<BuildModule> inside =
          modules.stream().filter(m -> m.folder().startsWith(parent)).toList();
      if (!inside.isEmpty()) {
        return place.equals(root) ? modules : inside;
      }
    }
    return modules;
  }
}
