package dev.holdfast.core.project;

import static java.util.stream.Collectors.joining;

import dev.holdfast.probe.Json;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How to recognise each build tool's projects, and how to make it describe one. */
public enum BuildTool {
  MAVEN("Maven", "mvn", ".cmd", "pom.xml") {
    /** Modules may depend on each other's test classes, which Maven finds only once compiled. */
    @Override
    List<String> compiling() {
      return List.of("-B", "-q", "-Dstyle.color=never", "test-compile");
    }

    @Override
    String repositoryLine(String path) {
      // Otherwise Maven remembers for a day that a jar was not there yet.
      return "<repository><id>holdfast</id><url>${project.baseUri}"
          + path
          + "</url><releases><updatePolicy>always</updatePolicy></releases></repository>";
    }

    @Override
    Optional<Path> rootOfBuildIn(Path folder) throws IOException {
      if (!holds(folder, "pom.xml")) {
        return Optional.empty();
      }
      Path root = folder;
      for (Path above = folder.getParent(); above != null; above = above.getParent()) {
        if (holds(above, "pom.xml") && listsModule(above, root)) {
          root = above;
        }
      }
      return Optional.of(root);
    }

    @Override
    List<String> arguments(Path description) {
      List<String> arguments = getMavenArguments("-Dholdfast.description=" + description);
      arguments.add("test");
      return arguments;
    }

    @Override
    List<String> getTestArguments(Project project, List<BuildModule> modules, Path workDirectory)
        throws IOException {
      List<String> arguments = getMavenArgumentsTesting(modules, workDirectory);
      if (!modules.equals(project.modules())) {
        Stream<String> paths =
            modules.stream().map(module -> FileSet.of(project.root()).nameOf(module.folder()));
        arguments.addAll(List.of("-am", "-pl", paths.map("./"::concat).collect(joining(","))));
      }
      arguments.addAll(List.of("--fail-at-end", "test"));
      return arguments;
    }

    @Override
    List<FileSet> settingsFiles(Path root) {
      return List.of(
          FileSet.of(root.resolve(".mvn")),
          FileSet.of(HOME.resolve(".m2"), "settings.xml", "toolchains.xml"));
    }
  },

  GRADLE("Gradle", "gradle", ".bat", "build.gradle") {
    @Override
    List<String> compiling() {
      return List.of("-q", "--console=plain", "classes");
    }

    @Override
    String repositoryLine(String path) {
      return "repositories { maven { url = uri(\"" + path + "\") } }";
    }

    @Override
    Optional<Path> rootOfBuildIn(Path folder) {
      if (!holds(folder, "build.gradle", "build.gradle.kts") && !holdsSettings(folder)) {
        return Optional.empty();
      }
      return Stream.iterate(folder, Objects::nonNull, Path::getParent)
          .filter(BuildTool::holdsSettings)
          .findFirst()
          .or(() -> Optional.of(folder));
    }

    @Override
    List<String> arguments(Path description) throws IOException {
      List<String> arguments =
          getGradleArguments("describe.gradle", description.resolveSibling(""));
      arguments.addAll(List.of("-Pholdfast.description=" + description, "holdfastDescribe"));
      return arguments;
    }

    @Override
    List<String> getTestArguments(Project project, List<BuildModule> modules, Path workDirectory)
        throws IOException {
      List<String> arguments = getGradleArguments("rerun-tests.gradle", workDirectory);
      arguments.add("--continue");
      if (modules.equals(project.modules())) {
        arguments.add("test");
      } else {
        modules.forEach(module -> arguments.add(":" + module.name() + ":test"));
      }
      return arguments;
    }

    @Override
    List<FileSet> settingsFiles(Path root) {
      return List.of(
          FileSet.of(root.resolve("gradle")),
          FileSet.of(getGradleUserHome(), "gradle.properties", "init.*", "init.d/*"));
    }
  };

  private static final Path HOME = Path.of(System.getProperty("user.home"));

  public final String title;
  final String buildFile;
  private final String program;
  private final String windowsEnding;

  BuildTool(String title, String program, String windowsEnding, String buildFile) {
    this.buildFile = buildFile;
    this.title = title;
    this.program = program;
    this.windowsEnding = windowsEnding;
  }

  /** The top folder of the whole build, if this folder has a build file of this tool. */
  abstract Optional<Path> rootOfBuildIn(Path folder) throws IOException;

  abstract List<String> arguments(Path description) throws IOException;

  /** The arguments that run the tests of {@code modules}, even if they are up to date. */
  abstract List<String> getTestArguments(
      Project project, List<BuildModule> modules, Path workDirectory) throws IOException;

  /** The arguments that compile the program. */
  abstract List<String> compiling();

  /** Names a Maven repository by its path from the module. */
  abstract String repositoryLine(String path);

  /** Files that shape the build although the tool does not report them. */
  abstract List<FileSet> settingsFiles(Path root);

  /** The project's wrapper script, or else the tool on the PATH. */
  List<String> command(Path root) throws IOException {
    boolean windows = File.separatorChar == '\\';
    String ending = windows ? windowsEnding : "";
    Path wrapper = root.resolve(program + "w" + ending);
    if (!Files.isRegularFile(wrapper)) {
      return List.of(program + ending);
    }
    if (Files.isExecutable(wrapper)) {
      return List.of(wrapper.toString());
    }
    // It was committed without its permission. Older ones need bash.
    boolean needsBash =
        Files.readString(wrapper, StandardCharsets.ISO_8859_1).matches("(?s)#![^\n]*bash.*");
    return List.of(needsBash ? "bash" : "sh", wrapper.toString());
  }

  /** The arguments, but for a phase, that keep Surefire to {@code modules}. */
  static List<String> getMavenArgumentsTesting(List<BuildModule> modules, Path workDirectory)
      throws IOException {
    Path list = workDirectory.resolve("tested-modules.txt");
    Files.write(list, modules.stream().map(module -> module.folder().toString()).toList());
    return getMavenArguments("-Dholdfast.testedModules=" + list);
  }

  /** The build cache is off because it skips the steps that the probe listens to. */
  private static List<String> getMavenArguments(String probeProperty) {
    URL probe = Json.class.getProtectionDomain().getCodeSource().getLocation();
    return new ArrayList<>(
        List.of(
            "-B",
            "-q",
            "-Dstyle.color=never",
            "-Dmaven.build.cache.enabled=false",
            "-Dmaven.ext.class.path=" + Path.of(URI.create(probe.toString())),
            probeProperty));
  }

  /** The init scripts use what the configuration cache and isolated projects forbid. */
  private static List<String> getGradleArguments(String scriptName, Path workDirectory)
      throws IOException {
    Path script = workDirectory.resolve(scriptName);
    try (InputStream in = BuildTool.class.getResourceAsStream(scriptName)) {
      Files.copy(Objects.requireNonNull(in), script, StandardCopyOption.REPLACE_EXISTING);
    }
    return new ArrayList<>(
        List.of(
            "-q",
            "--console=plain",
            "--init-script=" + script,
            "-Dorg.gradle.configuration-cache=false",
            "-Dorg.gradle.unsafe.isolated-projects=false",
            "-Dorg.gradle.isolated-projects=false"));
  }

  private static boolean holds(Path folder, String... names) {
    return Stream.of(names).anyMatch(name -> Files.isRegularFile(folder.resolve(name)));
  }

  private static Path getGradleUserHome() {
    String configured = System.getenv("GRADLE_USER_HOME");
    return configured == null ? HOME.resolve(".gradle") : Path.of(configured).toAbsolutePath();
  }

  private static boolean holdsSettings(Path folder) {
    return holds(folder, "settings.gradle", "settings.gradle.kts");
  }

  private static boolean listsModule(Path parent, Path module) throws IOException {
    String pom = Files.readString(parent.resolve("pom.xml"), StandardCharsets.ISO_8859_1);
    String name = Pattern.quote(FileSet.of(parent).nameOf(module));
    return Pattern.compile("<(module|subproject)>\\s*(\\./)?" + name + "(/|/pom.xml)?\\s*</\\1>")
        .matcher(pom.replaceAll("(?s)<!--.*?-->", ""))
        .find();
  }
}
