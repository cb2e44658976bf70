package dev.holdfast.probe;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;

/** Gathers what is known of one module while Maven runs its generators. */
final class ModuleDescription {
  private final MavenSession session;
  private final MavenProject project;
  private final BuildPlan plan;
  private final Jdks jdks;
  private final ResourceDiversion mainResources;
  private final ResourceDiversion testResources;

  ModuleDescription(
      MavenSession session, MavenProject project, BuildPlan plan, File directory, Jdks jdks) {
    this.jdks = jdks;
    this.session = session;
    this.project = project;
    this.plan = plan;
    File filtered = new File(directory, project.getGroupId() + "." + project.getArtifactId());
    Build build = project.getBuild();
    mainResources =
        new ResourceDiversion(project, build.getOutputDirectory(), new File(filtered, "resources"));
    testResources =
        new ResourceDiversion(
            project, build.getTestOutputDirectory(), new File(filtered, "testResources"));
  }

  BuildPlan getPlan() {
    return plan;
  }

  /** Returns the steps that Maven should still run, which then write no class directory. */
  List<MojoExecution> divertOutput() {
    for (MojoExecution step : plan.getSteps(StepRole.RESOURCES)) {
      step.getConfiguration().getChild("outputDirectory").setValue(getDiversion(step).diverted);
    }
    for (MojoExecution step : plan.getSteps(StepRole.GENERATOR, StepRole.PREPARATION)) {
      mainResources.divertConfiguration(step);
      testResources.divertConfiguration(step);
    }
    // For the parameters whose default values name these directories.
    project.getBuild().setOutputDirectory(mainResources.diverted);
    project.getBuild().setTestOutputDirectory(testResources.diverted);
    return plan.getSteps(StepRole.RESOURCES, StepRole.GENERATOR, StepRole.PREPARATION);
  }

  void restoreOutput() {
    project.getBuild().setOutputDirectory(mainResources.original);
    project.getBuild().setTestOutputDirectory(testResources.original);
  }

  private ResourceDiversion getDiversion(MojoExecution step) {
    return step.getGoal().equals("resources") ? mainResources : testResources;
  }

  void beforeRunning(MojoExecution step, BuildInputs inputs) {
    if (StepRole.of(step) == StepRole.RESOURCES && !plan.getSettings(step).isOn("skip")) {
      ResourceDiversion diversion = getDiversion(step);
      diversion.selectCopied(
          diversion == mainResources ? project.getResources() : project.getTestResources(), inputs);
    }
  }

  void afterRunning() {
    jdks.noteChoice();
  }

  boolean compiles() {
    return !plan.getSteps(StepRole.COMPILE, StepRole.TEST_COMPILE, StepRole.TEST).isEmpty();
  }

  /** The goals that only Maven can run. */
  List<String> listUnsupportedSteps() {
    return plan.getEnabledSteps(StepRole.UNSUPPORTED).stream()
        .map(StepRole::getGoal)
        .collect(toList());
  }

  Json describe(Dependencies dependencies) throws RepositoryException {
    Build build = project.getBuild();
    List<String> unsupportedSteps = new ArrayList<>(listUnsupportedSteps());
    CompilerRuns compiler = new CompilerRuns(project, plan, jdks, dependencies, unsupportedSteps);
    List<String> testPath = new ArrayList<>(singletonList(build.getOutputDirectory()));
    testPath.addAll(dependencies.forTests());
    List<Json> sourceSets = new ArrayList<>();
    sourceSets.add(
        compiler
            .describeSourceSet(
                StepRole.COMPILE, project.getCompileSourceRoots(), build.getOutputDirectory())
            .with("name", "main")
            .with("resources", mainResources.getResources())
            .with("outputs", singletonList(build.getOutputDirectory()))
            .with("classPath", dependencies.forCompiling()));
    sourceSets.add(
        compiler
            .describeSourceSet(
                StepRole.TEST_COMPILE,
                project.getTestCompileSourceRoots(),
                build.getTestOutputDirectory())
            .with("name", "test")
            .with("resources", testResources.getResources())
            .with("outputs", singletonList(build.getTestOutputDirectory()))
            .with("classPath", testPath));
    List<SurefireExecution> executions = listTestExecutions(dependencies);
    List<Json> runs = new ArrayList<>();
    List<String> unsupportedSettings = new ArrayList<>();
    List<File> reportDirectories = new ArrayList<>();
    for (SurefireExecution execution : executions) {
      runs.add(execution.describe());
      if (!execution.isSkipped()) {
        unsupportedSettings.addAll(execution.listUnsupportedSettings());
      }
      if (!execution.getSettings().text("reportsDirectory").isEmpty()) {
        reportDirectories.add(execution.getSettings().file("reportsDirectory"));
      }
    }
    List<MojoSettings> plugins = new ArrayList<>(singletonList(executions.get(0).getSettings()));
    plan.getSteps(StepRole.TEST_COMPILE).forEach(step -> plugins.add(plan.getSettings(step)));
    plan.getSteps(StepRole.COMPILE).forEach(step -> plugins.add(plan.getSettings(step)));
    return new Json()
        .with("name", project.getArtifactId())
        .with("folder", project.getBasedir())
        .with("buildFolder", build.getDirectory())
        .with("sourceSets", sourceSets)
        .with("javaHome", jdks.homeFor(plugins))
        .with("tests", runs.get(0))
        .with("otherTests", runs.subList(1, runs.size()))
        .with(
            "unsupported",
            new Json()
                .with("buildSteps", unsupportedSteps)
                .with("testSettings", unsupportedSettings)
                .with("reportDirectories", reportDirectories));
  }

  /**
   * Those that are not skipped, the default one first, or else one that is. Where there is no
   * Surefire, its defaults are the best guess.
   */
  private List<SurefireExecution> listTestExecutions(Dependencies dependencies)
      throws RepositoryException {
    List<MojoExecution> steps = new ArrayList<>();
    plan.getSteps(StepRole.TEST)
        .forEach(step -> steps.add(BuildPlan.isDefault(step) ? 0 : steps.size(), step));
    if (steps.isEmpty()) {
      List<MojoExecution> compilers = plan.getSteps(StepRole.COMPILE, StepRole.TEST_COMPILE);
      steps.add(compilers.get(compilers.size() - 1));
    }
    List<SurefireExecution> all = new ArrayList<>();
    for (MojoExecution step : steps) {
      all.add(new SurefireExecution(session, project, step, dependencies, jdks));
    }
    List<SurefireExecution> enabled = new ArrayList<>(all);
    enabled.removeIf(SurefireExecution::isSkipped);
    return enabled.isEmpty() ? all.subList(0, 1) : enabled;
  }
}
