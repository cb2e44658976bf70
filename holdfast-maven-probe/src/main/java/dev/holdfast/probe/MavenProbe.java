package dev.holdfast.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.execution.ProjectExecutionEvent;
import org.apache.maven.execution.ProjectExecutionListener;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;

/**
 * Cuts {@code mvn test} down to the steps that generate sources, and writes what the compiler and
 * Surefire would have been told to the file that the property {@code holdfast.description} names.
 *
 * <p>Given {@code holdfast.testedModules} instead, it lets the build run, but removes Surefire from
 * each module whose directory is not a line of the file that this property names.
 */
@Named
@Singleton
public final class MavenProbe implements ProjectExecutionListener, MojoExecutionListener {
  static final String OUTPUT = "holdfast.description";
  private static final String POM_RULES =
      "require(Maven|Java|Plugin|Same|Release|UpperBound|NoRepos|Property).*|ban.*|.*Convergence";
  private static final String TESTED_MODULES = "holdfast.testedModules";

  private final ProjectDependenciesResolver resolver;
  private final RepositorySystem repositories;
  private final ToolchainManager toolchains;
  private final Map<MavenProject, ModuleDescription> started = new ConcurrentHashMap<>();
  private final List<Json> modules = new ArrayList<>();
  private final BuildInputs inputs = new BuildInputs();
  private final List<String> unsupportedSteps = new ArrayList<>();
  private final List<MojoExecution> validators = new ArrayList<>();
  private boolean validatorsReadSources;

  @Inject
  MavenProbe(
      ProjectDependenciesResolver resolver,
      RepositorySystem repositories,
      ToolchainManager toolchains) {
    this.resolver = resolver;
    this.repositories = repositories;
    this.toolchains = toolchains;
  }

  @Override
  public void beforeProjectLifecycleExecution(ProjectExecutionEvent event)
      throws LifecycleExecutionException {
    MavenSession session = event.getSession();
    MavenProject project = event.getProject();
    List<MojoExecution> steps = event.getExecutionPlan();
    if (session.getUserProperties().containsKey(TESTED_MODULES)) {
      prepareTestRun(project, steps, session);
    } else {
      File filtered = new File(output(session).getParentFile(), "filtered");
      BuildPlan plan = new BuildPlan(session, project, steps);
      ModuleDescription module =
          new ModuleDescription(session, project, plan, filtered, new Jdks(toolchains, session));
      started.put(project, module);
      steps.retainAll(module.divertOutput());
    }
    // Lets the steps of later modules resolve this one, as if it had been compiled.
    project.addLifecyclePhase("compile");
    project.addLifecyclePhase("test-compile");
  }

  private static void prepareTestRun(
      MavenProject project, List<MojoExecution> steps, MavenSession session)
      throws LifecycleExecutionException {
    File list = new File(session.getUserProperties().getProperty(TESTED_MODULES));
    try {
      List<String> testedDirectories = Files.readAllLines(list.toPath());
      if (!testedDirectories.contains(project.getBasedir().getPath())) {
        steps.removeIf(step -> StepRole.of(step) == StepRole.TEST);
      }
      if (!testedDirectories.isEmpty()) {
        Recompilation.force(project, steps);
      }
    } catch (IOException e) {
      throw new LifecycleExecutionException(e.getMessage(), e);
    }
  }

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) {
    ModuleDescription module = started.get(event.getProject());
    if (module != null) {
      module.beforeRunning(event.getExecution(), inputs);
    }
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) {
    ModuleDescription module = started.get(event.getProject());
    if (module != null) {
      module.afterRunning();
    }
  }

  @Override
  public synchronized void afterProjectExecutionSuccess(ProjectExecutionEvent event)
      throws LifecycleExecutionException {
    MavenSession session = event.getSession();
    ModuleDescription module = started.get(event.getProject());
    if (module == null) {
      return;
    }
    module.restoreOutput();
    try {
      inputs.addSettings(session.getRequest());
      inputs.addModule(event.getProject(), module.getPlan());
      for (MojoExecution step : module.getPlan().getEnabledSteps(StepRole.VALIDATOR)) {
        validators.add(step);
        validatorsReadSources |= !readsOnlyPoms(step, module.getPlan().getSettings(step));
      }
      if (module.compiles()) {
        Dependencies dependencies =
            new Dependencies(session, event.getProject(), resolver, repositories);
        modules.add(module.describe(dependencies));
      } else {
        unsupportedSteps.addAll(module.listUnsupportedSteps());
      }
      Json description =
          new Json()
              .with("modules", modules)
              .with("inputs", inputs.describe())
              .with("unsupportedSteps", unsupportedSteps);
      if (!validators.isEmpty()) {
        description.with("validation", describeValidation());
      }
      Files.write(output(session).toPath(), description.toString().getBytes(UTF_8));
    } catch (DependencyResolutionException | RepositoryException | IOException e) {
      throw new LifecycleExecutionException(e.getMessage(), e);
    }
  }

  private static boolean readsOnlyPoms(MojoExecution step, MojoSettings settings) {
    return step.getArtifactId().equals("maven-enforcer-plugin")
        && settings.map("rules").keySet().stream().allMatch(rule -> rule.matches(POM_RULES));
  }

  private Json describeValidation() {
    int lastPhaseIndex = 0;
    Set<String> goals = new TreeSet<>();
    for (MojoExecution step : validators) {
      lastPhaseIndex = Math.max(lastPhaseIndex, StepRole.PHASES.indexOf(step.getLifecyclePhase()));
      goals.add(StepRole.getGoal(step));
    }
    return new Json()
        .with("goals", goals)
        .with("phase", StepRole.PHASES.get(lastPhaseIndex))
        .with("readsSources", validatorsReadSources);
  }

  private static File output(MavenSession session) {
    return new File(session.getUserProperties().getProperty(OUTPUT));
  }

  @Override
  public void beforeProjectExecution(ProjectExecutionEvent event) {}

  @Override
  public void afterProjectExecutionFailure(ProjectExecutionEvent event) {}

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}
}
