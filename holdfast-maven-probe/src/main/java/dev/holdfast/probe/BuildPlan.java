package dev.holdfast.probe;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** The steps that {@code mvn test} would run for one module, each with its role. */
final class BuildPlan {
  private final MavenSession session;
  private final Map<MojoExecution, StepRole> roles = new LinkedHashMap<>();

  BuildPlan(MavenSession session, MavenProject project, List<MojoExecution> steps) {
    this.session = session;
    for (MojoExecution step : steps) {
      StepRole role = StepRole.of(step);
      boolean generates = role == StepRole.GENERATOR || role == StepRole.PREPARATION;
      roles.put(step, generates && runsReactorCode(step, project) ? StepRole.UNSUPPORTED : role);
    }
  }

  /** Such a step needs class files that describing the build does not produce. */
  private boolean runsReactorCode(MojoExecution step, MavenProject project) {
    Plugin plugin = step.getPlugin();
    if (StepRole.getGoal(step).equals("exec-maven-plugin:java")) {
      boolean afterCompile = String.valueOf(step.getLifecyclePhase()).contains("-test-");
      if (afterCompile
          || project.getDependencies().stream()
              .anyMatch(each -> isInReactor(each.getGroupId(), each.getArtifactId()))) {
        return true;
      }
    }
    return isInReactor(plugin.getGroupId(), plugin.getArtifactId())
        || plugin.getDependencies().stream()
            .anyMatch(each -> isInReactor(each.getGroupId(), each.getArtifactId()));
  }

  private boolean isInReactor(String groupId, String artifactId) {
    return session.getProjects().stream()
        .anyMatch(
            each -> each.getGroupId().equals(groupId) && each.getArtifactId().equals(artifactId));
  }

  /** The steps with any of these roles, in the order in which Maven runs them. */
  List<MojoExecution> getSteps(StepRole... selected) {
    return roles.keySet().stream()
        .filter(step -> Arrays.asList(selected).contains(roles.get(step)))
        .collect(toList());
  }

  /** The same, without those whose parameter {@code skip} is true. */
  List<MojoExecution> getEnabledSteps(StepRole role) {
    return getSteps(role).stream()
        .filter(step -> !getSettings(step).isOn("skip"))
        .collect(toList());
  }

  MojoSettings getSettings(MojoExecution step) {
    return new MojoSettings(session, step);
  }

  static boolean isDefault(MojoExecution step) {
    return step.getExecutionId().startsWith("default-");
  }
}
