package dev.holdfast.probe;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.model.ActivationFile;
import org.apache.maven.model.Profile;
import org.apache.maven.model.io.xpp3.MavenXpp3Writer;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Collects what a description is made from. A change to any of it calls for asking again. */
final class BuildInputs {
  private static final Pattern VARIABLE = Pattern.compile("\\benv\\.([\\w.-]+)");

  private final List<Json> files = new ArrayList<>();
  private final Set<String> testedPaths = new TreeSet<>();
  private final Set<String> variables = new TreeSet<>();
  private boolean readsAnyVariable;

  synchronized void add(Json fileSet) {
    files.add(fileSet);
  }

  private void addFile(File file) {
    add(Json.fileSet(file.getPath(), emptyList(), emptyList()));
  }

  synchronized void addSettings(MavenExecutionRequest request) {
    Stream.of(
            request.getUserSettingsFile(),
            request.getGlobalSettingsFile(),
            request.getUserToolchainsFile())
        .filter(Objects::nonNull)
        .forEach(this::addFile);
  }

  synchronized void addModule(MavenProject project, BuildPlan plan) throws IOException {
    for (MavenProject pom = project; pom != null; pom = pom.getParent()) {
      addPom(pom, project);
    }
    List<String> named = new ArrayList<>(project.getBuild().getFilters());
    for (MojoExecution step : plan.getSteps(StepRole.GENERATOR, StepRole.PREPARATION)) {
      named.addAll(plan.getSettings(step).leaves());
      // A plugin's code can read the environment without the POM naming a variable.
      readsAnyVariable |= !step.getArtifactId().matches("build-helper-.*|maven-toolchains-.*");
    }
    for (MojoExecution step : plan.getSteps(StepRole.TEST)) {
      TestOptions.FILES.forEach(name -> named.add(plan.getSettings(step).text(name)));
    }
    for (String path : named) {
      File file = new File(TestOptions.inside(project, path));
      if (file.isFile() || (file.isDirectory() && isGeneratorInput(file, project))) {
        addFile(file);
      }
    }
    if (!plan.getSteps(StepRole.GENERATOR).isEmpty()) {
      // A generator does not say what it reads, so all that is not code or a resource counts.
      String src = new File(project.getBasedir(), "src").getPath();
      add(Json.fileSet(src, Arrays.asList("main/**", "test/**"), listPlainPatterns(src, project)));
    }
  }

  /** A parent from a repository has no file, but can name variables too. */
  private void addPom(MavenProject pom, MavenProject project) throws IOException {
    if (pom.getFile() != null) {
      addFile(pom.getFile());
    } else if (pom.getOriginalModel() != null) {
      StringWriter text = new StringWriter();
      new MavenXpp3Writer().write(text, pom.getOriginalModel());
      for (Matcher variable = VARIABLE.matcher(text.toString()); variable.find(); ) {
        variables.add(variable.group(1));
      }
    }
    for (Profile profile : pom.getModel().getProfiles()) {
      ActivationFile file =
          profile.getActivation() == null ? null : profile.getActivation().getFile();
      if (file != null) {
        Stream.of(file.getExists(), file.getMissing())
            .filter(Objects::nonNull)
            .map(path -> path.replaceFirst("^\\$\\{(project\\.)?basedir}[/\\\\]", ""))
            .forEach(path -> testedPaths.add(TestOptions.inside(project, path)));
      }
    }
  }

  /** Whether the directory is in the project, and overlaps neither the code nor the output. */
  private static boolean isGeneratorInput(File directory, MavenProject project) {
    Path path = directory.toPath().normalize();
    MavenProject top = project;
    while (top.getParent() != null && top.getParent().getFile() != null) {
      top = top.getParent();
    }
    List<String> excluded = listSourceRoots(project);
    excluded.add(project.getBuild().getDirectory());
    return path.startsWith(top.getBasedir().toPath())
        && !path.toString().contains(File.separator + ".")
        && excluded.stream()
            .map(each -> new File(each).toPath())
            .noneMatch(each -> each.startsWith(path) || path.startsWith(each));
  }

  private static List<String> listSourceRoots(MavenProject project) {
    List<String> roots = new ArrayList<>(project.getCompileSourceRoots());
    roots.addAll(project.getTestCompileSourceRoots());
    return roots;
  }

  private static List<String> listPlainPatterns(String src, MavenProject project) {
    List<String> patterns = new ArrayList<>(singletonList("*/resources/**"));
    for (String root : listSourceRoots(project)) {
      if (root.startsWith(src + File.separator)) {
        patterns.add(root.substring(src.length() + 1).replace('\\', '/') + "/**");
      }
    }
    return patterns;
  }

  synchronized Json describe() {
    return new Json()
        .with("files", files)
        .with("testedPaths", testedPaths)
        .with("variables", variables)
        .with("readsAnyVariable", readsAnyVariable);
  }
}
