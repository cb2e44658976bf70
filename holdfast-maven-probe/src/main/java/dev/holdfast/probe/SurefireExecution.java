package dev.holdfast.probe;

import static java.util.Collections.singletonList;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.model.Dependency;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;

/** Describes one execution of Surefire, and names those of its settings that only Maven applies. */
final class SurefireExecution {
  /** Parameters that Holdfast does not apply when they are set. */
  private static final List<String> UNSUPPORTED_PARAMETERS =
      Arrays.asList("suiteXmlFiles", "dependenciesToScan", "excludedEnvironmentVariables");

  private final MavenSession session;
  private final MavenProject project;
  private final MojoExecution step;
  private final MojoSettings settings;
  private final TestNames names;
  private final List<String> classPath;
  private final List<String> pluginDependencies;
  private final Dependencies dependencies;
  private final Jdks jdks;

  /** A {@code step} of another plugin has none of Surefire's parameters, so the defaults apply. */
  SurefireExecution(
      MavenSession session,
      MavenProject project,
      MojoExecution step,
      Dependencies dependencies,
      Jdks jdks)
      throws RepositoryException {
    this.session = session;
    this.project = project;
    this.step = step;
    this.dependencies = dependencies;
    this.jdks = jdks;
    settings = new MojoSettings(session, step);
    names = new TestNames(settings);
    Build build = project.getBuild();
    classPath =
        new ArrayList<>(Arrays.asList(build.getTestOutputDirectory(), build.getOutputDirectory()));
    classPath.addAll(dependencies.forRunning(settings));
    pluginDependencies =
        step.getPlugin().getDependencies().stream()
            .map(Dependency::getArtifactId)
            .collect(Collectors.toList());
  }

  MojoSettings getSettings() {
    return settings;
  }

  boolean isSkipped() {
    return TestOptions.isSkipped(settings);
  }

  Json describe() {
    Json filter =
        new Json()
            .with("includedTests", names.includedTests)
            .with("excludedTests", names.excludedTests)
            .with("includeEngines", settings.list("includeJUnit5Engines"))
            .with("excludeEngines", settings.list("excludeJUnit5Engines"))
            .with("runsPlatform", !forcesJUnit4Provider())
            .with("runsJUnit4", runsJUnit4())
            .with("requiresTests", !isSkipped() && requiresTests());
    boolean forksPerClass =
        settings.text("reuseForks").equals("false")
            || settings.text("forkMode").matches("always|pertest");
    Json run =
        TestOptions.of(settings, session, project, classPath)
            .with("name", step.getExecutionId())
            .with("includes", names.includes)
            .with("excludes", isSkipped() ? singletonList("**") : names.excludes)
            .with("javaHome", jdks.getHome(settings))
            .with(
                "testClassDirectories", singletonList(project.getBuild().getTestOutputDirectory()))
            .with("filter", filter)
            .with("runsInParallel", !settings.text("parallel").matches("|none"))
            .with(
                "classOrder",
                settings.text("runOrder").equals("alphabetical") ? "ALPHABETICAL" : "FILE_SYSTEM")
            .with("forkEvery", forksPerClass ? 1 : 0)
            .with(
                "usesModulePath",
                isAtLeast(2, 21) && !settings.text("useModulePath").equals("false"));
    return StepRole.of(step) == StepRole.TEST
        ? run.with("surefireVersion", step.getVersion())
        : run;
  }

  private boolean requiresTests() {
    return settings.isOn("failIfNoTests")
        || (!settings.text("test").isEmpty()
            && !settings.text("failIfNoSpecifiedTests", "failIfNoTests").equals("false"));
  }

  private boolean forcesJUnit4Provider() {
    return pluginDependencies.stream().anyMatch(name -> name.matches("surefire-junit47?"))
        && !pluginDependencies.contains("surefire-junit-platform");
  }

  /** Until 3.6, a project that declares the Jupiter engine does not get the vintage engine too. */
  private boolean runsJUnit4() {
    return forcesJUnit4Provider()
        || pluginDependencies.contains("junit-vintage-engine")
        || !dependencies.isDeclared("org.junit.jupiter", "junit-jupiter-engine")
        || !isAtLeast(2, 22)
        || isAtLeast(3, 6);
  }

  private boolean isAtLeast(int major, int minor) {
    String[] parts = step.getVersion().split("\\D+");
    int actualMajor = Integer.parseInt(parts[0]);
    return actualMajor > major || (actualMajor == major && Integer.parseInt(parts[1]) >= minor);
  }

  List<String> listUnsupportedSettings() {
    List<String> parameters = new ArrayList<>(UNSUPPORTED_PARAMETERS);
    parameters.removeIf(name -> settings.list(name).isEmpty());
    addUnless(parameters, "runOrder", "filesystem|alphabetical");
    addUnless(parameters, "rerunFailingTestsCount", "0");
    addUnless(parameters, "forkedProcessTimeoutInSeconds", "0");
    addUnless(parameters, "forkCount", "(?!0$).*");
    addUnless(parameters, "forkMode", "once|always|pertest");
    addUnless(parameters, "useSystemClassLoader", "true");
    addIfMoved(parameters, "classesDirectory", project.getBuild().getOutputDirectory());
    addIfMoved(parameters, "testClassesDirectory", project.getBuild().getTestOutputDirectory());
    if (!settings.child("properties").map().getOrDefault("listener", "").isEmpty()) {
      parameters.add("listener");
    }
    if (names.hasMisplacedMethodPattern) {
      parameters.add("method pattern in includes or excludes");
    }
    if (!jdks.isResolvable(settings)) {
      parameters.add("jvm or jdkToolchain");
    }
    pluginDependencies.stream()
        .filter(name -> name.matches(".*(engine|testng|provider|surefire-junit3).*"))
        .filter(name -> !name.matches("junit-(jupiter|vintage)-engine"))
        .forEach(name -> parameters.add("dependency " + name));
    List<String> unsupported = new ArrayList<>();
    parameters.forEach(name -> unsupported.add("Surefire's " + name));
    if (dependencies.isDeclared("org.testng", "testng")) {
      unsupported.add("TestNG");
    }
    return unsupported;
  }

  private void addUnless(List<String> parameters, String name, String supportedRegex) {
    if (!settings.text(name).isEmpty() && !settings.text(name).matches(supportedRegex)) {
      parameters.add(name);
    }
  }

  private void addIfMoved(List<String> parameters, String name, String defaultDirectory) {
    if (!settings.text(name).isEmpty() && !settings.file(name).equals(new File(defaultDirectory))) {
      parameters.add(name);
    }
  }
}
