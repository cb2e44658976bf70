package dev.holdfast.probe;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;

/** Turns the compiler plugin's executions for one source set into a description of that set. */
final class CompilerRuns {
  private final MavenProject project;
  private final BuildPlan plan;
  private final Jdks jdks;
  private final Dependencies dependencies;
  private final List<String> unsupportedSteps;

  /** Each execution that only Maven can run is added to {@code unsupportedSteps}. */
  CompilerRuns(
      MavenProject project,
      BuildPlan plan,
      Jdks jdks,
      Dependencies dependencies,
      List<String> unsupportedSteps) {
    this.project = project;
    this.plan = plan;
    this.jdks = jdks;
    this.dependencies = dependencies;
    this.unsupportedSteps = unsupportedSteps;
  }

  Json describeSourceSet(StepRole role, List<String> roots, String outputDirectory)
      throws RepositoryException {
    List<Json> runs = new ArrayList<>();
    List<Json> sources = new ArrayList<>();
    List<String> options = new ArrayList<>();
    List<String> processorPath = new ArrayList<>();
    Path output = new File(outputDirectory).toPath();
    for (MojoExecution step : plan.getSteps(role)) {
      MojoSettings plugin = plan.getSettings(step);
      List<Json> runSources = listSources(plugin, roots);
      List<String> runOptions = listOptions(plugin);
      List<String> runProcessors =
          dependencies.named(plugin.child("annotationProcessorPaths").children());
      if (options.isEmpty() || BuildPlan.isDefault(step)) {
        options = runOptions;
        processorPath = runProcessors;
      }
      Path runOutput = plugin.file("outputDirectory").toPath().normalize();
      if (plugin.isOn("multiReleaseOutput")) {
        runOutput = runOutput.resolve("META-INF/versions/" + plugin.text("release"));
      }
      if (runOutput.equals(output)) {
        sources.addAll(runSources);
      }
      if (plugin.isOn("skip") || plugin.isOn("skipMain")) {
        continue;
      }
      if (!runOutput.startsWith(output) || !usesPlainJavac(plugin)) {
        unsupportedSteps.add("the compiler execution " + step.getExecutionId());
        continue;
      }
      runs.add(
          new Json()
              .with("sources", runSources)
              .with("processorPath", runProcessors)
              .with("compilerOptions", runOptions)
              .with("javaHome", jdks.getHome(plugin))
              .with("outputSubdirectory", output.relativize(runOutput)));
    }
    return new Json()
        .with("sources", sources)
        .with("compilerOptions", options)
        .with("processorPath", processorPath)
        .with("compilerRuns", runs);
  }

  private static boolean usesPlainJavac(MojoSettings plugin) {
    return plugin.text("compilerId").matches("(javac)?")
        && !plugin.text("failOnError").equals("false")
        && !plugin.text("useModulePath").equals("false")
        && (!plugin.isOn("fork") || plugin.text("executable").matches("(javac)?"));
  }

  private List<Json> listSources(MojoSettings plugin, List<String> roots) {
    List<String> includes = plugin.list("includes");
    includes.addAll(plugin.list("testIncludes"));
    List<String> excludes = plugin.list("excludes");
    excludes.addAll(plugin.list("testExcludes"));
    List<Json> sources = new ArrayList<>();
    boolean hasOwnRoots = !plugin.child("compileSourceRoots").children().isEmpty();
    for (String root : hasOwnRoots ? plugin.list("compileSourceRoots") : roots) {
      sources.add(Json.fileSet(TestOptions.inside(project, root), includes, excludes));
    }
    return sources;
  }

  private static List<String> listOptions(MojoSettings plugin) {
    List<String> options = CompilerOptions.of(plugin);
    // javac runs inside Maven, so its plugins count on what .mvn/jvm.config opens.
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.matches("--add-(opens|exports)=.*"))
        .forEach(option -> options.add("-J" + option));
    return options;
  }
}
