package dev.holdfast.probe;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.DependencyRequest;

/** One module's class paths. A module of the same build stands as its output folder, unbuilt. */
final class Dependencies {
  private static final String PLATFORM = "org.junit.platform";
  private static final String JUPITER = "org.junit.jupiter";

  private final MavenSession session;
  private final MavenProject project;
  private final RepositorySystem repositories;
  private final List<Dependency> declared = new ArrayList<>();

  Dependencies(
      MavenSession session,
      MavenProject project,
      ProjectDependenciesResolver resolver,
      RepositorySystem repositories)
      throws DependencyResolutionException {
    this.session = session;
    this.project = project;
    this.repositories = repositories;
    flatten(
        resolver
            .resolve(
                new DefaultDependencyResolutionRequest(project, session.getRepositorySession())
                    .setResolutionFilter(this::isLibrary))
            .getDependencyGraph(),
        declared);
  }

  List<String> forCompiling() {
    return paths(declared.stream().filter(each -> isOnPathOf("compile", each)).collect(toList()));
  }

  List<String> forTests() {
    return paths(declared);
  }

  /** Those for tests, less and plus what Surefire is told to leave out and to add. */
  List<String> forRunning(MojoSettings surefire) throws RepositoryException {
    List<Dependency> kept = new ArrayList<>(declared);
    String scope = surefire.text("classpathDependencyScopeExclude");
    kept.removeIf(each -> isOnPathOf(scope, each));
    for (String pattern : surefire.list("classpathDependencyExcludes")) {
      kept.removeIf(each -> matches(pattern, each.getArtifact()));
    }
    List<String> paths = paths(kept);
    paths.addAll(named(surefire.child("additionalClasspathDependencies").children()));
    paths.addAll(forLaunching());
    return paths;
  }

  private static boolean isOnPathOf(String scope, Dependency dependency) {
    return scope.equals("test")
        || (scope.startsWith("compile") && dependency.getScope().matches("compile|provided|system"))
        || (scope.contains("runtime") && dependency.getScope().matches("compile|runtime"));
  }

  /** The pattern is the start of {@code group:name:type:version}, with {@code *} for any text. */
  private static boolean matches(String pattern, Artifact artifact) {
    String id =
        String.join(
            ":",
            artifact.getGroupId(),
            artifact.getArtifactId(),
            artifact.getExtension(),
            artifact.getBaseVersion());
    return id.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q") + "(:.*)?");
  }

  /** The parts of JUnit that Surefire adds by itself, in the project's own version. */
  private List<String> forLaunching() throws RepositoryException {
    List<Dependency> wanted = new ArrayList<>();
    complete(JUPITER, "junit-jupiter-api", "junit-jupiter-engine", wanted);
    complete(PLATFORM, "junit-platform-commons", "junit-platform-launcher", wanted);
    List<Dependency> added = resolve(wanted);
    added.removeIf(
        each ->
            find(each.getArtifact().getGroupId(), each.getArtifact().getArtifactId()).isPresent());
    return paths(added);
  }

  private void complete(String group, String present, String needed, List<Dependency> wanted) {
    if (!find(group, needed).isPresent()) {
      find(group, present)
          .map(artifact -> new DefaultArtifact(group, needed, "jar", artifact.getVersion()))
          .ifPresent(artifact -> wanted.add(new Dependency(artifact, "runtime")));
    }
  }

  boolean isDeclared(String group, String name) {
    return find(group, name).isPresent();
  }

  private Optional<Artifact> find(String group, String name) {
    return declared.stream()
        .map(Dependency::getArtifact)
        .filter(each -> each.getGroupId().equals(group) && each.getArtifactId().equals(name))
        .findFirst();
  }

  /** The jars that a plugin's parameter names by their coordinates, with all that they need. */
  List<String> named(List<MojoSettings> coordinates) throws RepositoryException {
    List<Dependency> wanted = new ArrayList<>();
    for (MojoSettings path : coordinates) {
      String group = path.text("groupId");
      String name = path.text("artifactId");
      String version = path.text("version").isEmpty() ? managed(group, name) : path.text("version");
      List<Exclusion> exclusions =
          path.child("exclusions").children().stream()
              .map(each -> new Exclusion(each.text("groupId"), each.text("artifactId"), "*", "*"))
              .collect(toList());
      Artifact artifact = new DefaultArtifact(group, name, path.text("classifier"), "jar", version);
      wanted.add(new Dependency(artifact, "runtime", false, exclusions));
    }
    return paths(resolve(wanted));
  }

  private String managed(String group, String name) {
    return Optional.ofNullable(project.getDependencyManagement())
        .flatMap(
            management ->
                management.getDependencies().stream()
                    .filter(d -> d.getGroupId().equals(group) && d.getArtifactId().equals(name))
                    .findFirst())
        .orElseThrow(() -> new IllegalStateException("No version for " + group + ":" + name))
        .getVersion();
  }

  private List<Dependency> resolve(List<Dependency> wanted) throws RepositoryException {
    CollectRequest collect =
        new CollectRequest(wanted, null, project.getRemoteProjectRepositories());
    DependencyRequest request = new DependencyRequest(collect, this::isLibrary);
    List<Dependency> found = new ArrayList<>();
    flatten(
        repositories.resolveDependencies(session.getRepositorySession(), request).getRoot(), found);
    return found;
  }

  private static void flatten(DependencyNode parent, List<Dependency> found) {
    for (DependencyNode child : parent.getChildren()) {
      found.add(child.getDependency());
      flatten(child, found);
    }
  }

  private boolean isLibrary(DependencyNode node, List<DependencyNode> parents) {
    return node.getArtifact() == null || !module(node.getArtifact()).isPresent();
  }

  private Optional<MavenProject> module(Artifact artifact) {
    return session.getProjects().stream()
        .filter(each -> each.getGroupId().equals(artifact.getGroupId()))
        .filter(each -> each.getArtifactId().equals(artifact.getArtifactId()))
        .filter(each -> each.getVersion().equals(artifact.getBaseVersion()))
        .findFirst();
  }

  private List<String> paths(List<Dependency> dependencies) {
    Set<String> paths = new LinkedHashSet<>();
    for (Dependency dependency : dependencies) {
      Artifact artifact = dependency.getArtifact();
      if (!artifact.getExtension().equals("jar")) {
        continue;
      }
      Optional<MavenProject> module = module(artifact);
      if (!module.isPresent()) {
        paths.add(artifact.getFile().getPath());
      } else if (artifact.getClassifier().equals("tests")) {
        paths.add(module.get().getBuild().getTestOutputDirectory());
      } else {
        paths.add(module.get().getBuild().getOutputDirectory());
      }
    }
    return new ArrayList<>(paths);
  }
}
