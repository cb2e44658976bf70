package dev.holdfast.check;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.CompilerRun;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.core.project.Project;
import dev.holdfast.core.project.ProjectReader;
import dev.holdfast.core.project.SourceSet;
import dev.holdfast.core.project.TestRun;
import dev.holdfast.core.project.Unsupported;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.worker.protocol.Framework;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The project to check: the build tool's, with the settings laid over it, or one given by hand. */
final class ProjectSource {
  private static final String GIVE_PATHS =
      "Run this in a Maven or Gradle project, or give --sources, --test-sources and --class-path.";

  private final CheckSettings settings;
  private final @Nullable ProjectReader reader;
  private final Path root;

  ProjectSource(CheckSettings settings, Path here, Path settingsFolder) throws IOException {
    this.settings = settings;
    reader =
        settings.givesPaths()
            ? null
            : ProjectReader.find(here, settings.buildOptions()).orElse(null);
    root = reader == null ? settingsFolder.toRealPath() : reader.root();
  }

  void requireTests() {
    if (reader == null
        && settings.testSources().isEmpty()
        && !Files.isDirectory(root.resolve("src/test/java"))) {
      throw new BadInput("No tests found: " + root + " has no src/test/java.", GIVE_PATHS);
    }
  }

  Path root() {
    return root;
  }

  Project read(Consumer<String> say) throws IOException {
    Project project = reader == null ? byHand() : reader.read(say);
    return project.withModules(project.modules().stream().map(this::withSettings).toList());
  }

  /** Empty if the paths were given by hand. */
  Optional<ProjectReader> getReader() {
    return Optional.ofNullable(reader);
  }

  private BuildModule withSettings(BuildModule module) {
    return new BuildModule(
        module.name(),
        module.folder(),
        module.buildFolder(),
        selectJavaHome(module.javaHome()),
        module.sourceSets().stream().map(this::withSettings).toList(),
        withSettings(module.tests()),
        module.otherTests().stream().map(this::withSettings).toList(),
        module.unsupported());
  }

  private TestRun withSettings(TestRun run) {
    return run.withJvm(
        selectJavaHome(run.javaHome()), both(run.jvmOptions(), settings.jvmOptions()));
  }

  private SourceSet withSettings(SourceSet set) {
    return new SourceSet(
        set.name(),
        set.sources(),
        set.resources(),
        set.outputs(),
        set.classPath(),
        set.processorPath(),
        both(set.compilerOptions(), settings.javacOptions()),
        set.compilerRuns().stream().map(this::withSettings).toList());
  }

  private CompilerRun withSettings(CompilerRun run) {
    return new CompilerRun(
        run.sources(),
        run.processorPath(),
        both(run.compilerOptions(), settings.javacOptions()),
        selectJavaHome(run.javaHome()),
        run.outputSubdirectory());
  }

  private Path selectJavaHome(Path ofBuild) {
    return settings.java() == null ? ofBuild : settings.java();
  }

  private Project byHand() throws IOException {
    Path unbuilt = root.resolve(".holdfast/check");
    List<Path> mainOutput = List.of(unbuilt.resolve("main"));
    List<Path> testOutput = List.of(unbuilt.resolve("test"));
    List<Path> libraries = libraries(settings.classPath());
    List<Path> testPath = both(mainOutput, withTestLibraries(libraries));
    List<FileSet> testSources = folders(settings.testSources(), "src/test/java");
    List<FileSet> mainSources = without(testSources, folders(settings.sources(), "src/main/java"));
    List<FileSet> mainResources = folders(settings.resources(), "src/main/resources");
    List<FileSet> testResources = folders(List.of(), "src/test/resources");
    Path javaHome = Jvm.current().home();
    BuildModule module =
        new BuildModule(
            String.valueOf(root.getFileName()),
            root,
            unbuilt,
            javaHome,
            List.of(
                createSourceSet("main", mainSources, mainResources, mainOutput, libraries),
                createSourceSet("test", testSources, testResources, testOutput, testPath)),
            TestRun.ofAllTests(testOutput, both(testOutput, testPath), javaHome, root),
            List.of(),
            Unsupported.NOTHING);
    return new Project(root, null, List.of(module), List.of(), null);
  }

  private SourceSet createSourceSet(
      String name,
      List<FileSet> sources,
      List<FileSet> resources,
      List<Path> outputs,
      List<Path> classPath)
      throws IOException {
    List<Path> processors = libraries(settings.processorPath());
    List<String> options = List.of("-g", "-encoding", "UTF-8");
    Path javaHome = Jvm.current().home();
    // The tests run on the class path, and Java 8 has no modules.
    List<String> excludes =
        name.equals("test") || Jvm.of(selectJavaHome(javaHome)).feature() == 8
            ? List.of("**/module-info.java")
            : List.of();
    List<FileSet> compiled =
        sources.stream()
            .map(
                files ->
                    new FileSet(files.root(), List.of(), both(files.excludes(), excludes), null))
            .toList();
    CompilerRun run = new CompilerRun(compiled, processors, options, javaHome, "");
    return new SourceSet(
        name, sources, resources, outputs, classPath, processors, options, List.of(run));
  }

  /**
   * Tests may lie inside the sources' folder, as with {@code --sources src --test-sources
   * src/test}.
   */
  private static List<FileSet> without(List<FileSet> tests, List<FileSet> main) {
    List<FileSet> sources = new ArrayList<>();
    for (FileSet files : main) {
      List<String> excludes =
          tests.stream()
              .map(FileSet::root)
              .filter(folder -> folder.startsWith(files.root()))
              .map(folder -> folder.equals(files.root()) ? "**" : files.nameOf(folder) + "/")
              .toList();
      sources.add(new FileSet(files.root(), List.of(), excludes, null));
    }
    return sources;
  }

  private List<FileSet> folders(List<Path> given, String usual) throws IOException {
    List<FileSet> folders = new ArrayList<>();
    for (Path folder : given) {
      if (!Files.isDirectory(folder)) {
        throw new BadInput(folder + " is not a folder.", "Check the path.");
      }
      folders.add(FileSet.of(folder.toRealPath()));
    }
    return given.isEmpty() ? List.of(FileSet.of(root.resolve(usual))) : folders;
  }

  /** As for java, {@code lib/*} stands for the jars in lib. */
  private static List<Path> libraries(List<Path> given) throws IOException {
    List<Path> libraries = new ArrayList<>();
    for (Path entry : given) {
      if (entry.endsWith("*")) {
        libraries.addAll(FileSet.of(entry.resolveSibling("").normalize(), "*.jar").files());
      } else if (Files.exists(entry)) {
        libraries.add(entry.toRealPath());
      } else {
        throw new BadInput(entry + " is on the class path, but does not exist.", "Check the path.");
      }
    }
    return libraries;
  }

  /**
   * Holdfast's own JUnit goes first, unless the user's is whole: its parts must be of one version.
   */
  private static List<Path> withTestLibraries(List<Path> libraries) throws IOException {
    Installation holdfast = Installation.find();
    List<Path> own =
        both(holdfast.testLibraries(Framework.JUNIT5), holdfast.testLibraries(Framework.JUNIT4))
            .stream()
            .filter(jar -> !isNamed(jar, "junit-vintage.*"))
            .toList();
    List<Path> junit =
        own.stream()
            .filter(jar -> isNamed(jar, "(junit-(jupiter|platform)|opentest4j).*"))
            .toList();
    List<Path> others =
        both(own.stream().filter(jar -> !junit.contains(jar)).toList(), holdfast.runtimeJars());
    return both(hasLauncher(libraries) ? libraries : both(junit, libraries), others).stream()
        .distinct()
        .toList();
  }

  private static boolean isNamed(Path jar, String regex) {
    return String.valueOf(jar.getFileName()).matches(regex);
  }

  private static boolean hasLauncher(List<Path> libraries) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path library : libraries) {
      urls.add(library.toUri().toURL());
    }
    try (URLClassLoader files = new URLClassLoader(urls.toArray(URL[]::new), null)) {
      return files.findResource("org/junit/platform/launcher/Launcher.class") != null;
    }
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
