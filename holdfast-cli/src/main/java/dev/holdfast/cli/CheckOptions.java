package dev.holdfast.cli;

import dev.holdfast.check.CheckJob;
import dev.holdfast.check.CheckSettings;
import dev.holdfast.check.run.TestPatterns;
import dev.holdfast.core.Progress;
import dev.holdfast.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that check and accept share. Each overrides its key in the table [check]. */
final class CheckOptions {
  private static final String SEPARATOR = "${sys:path.separator}";

  @Parameters(
      paramLabel = "TEST",
      description = "A package, class or Class#method; * is any text. Default: all tests.")
  private List<String> patterns = new ArrayList<>();

  @Option(
      names = "--sources",
      paramLabel = "DIR",
      split = SEPARATOR,
      description = "The program's sources, in place of asking Maven or Gradle.")
  private List<Path> sources = new ArrayList<>();

  @Option(
      names = "--test-sources",
      paramLabel = "DIR",
      split = SEPARATOR,
      description = "The tests' sources, likewise.")
  private List<Path> testSources = new ArrayList<>();

  @Option(
      names = "--resources",
      paramLabel = "DIR",
      split = SEPARATOR,
      description = "Files for the class path, likewise.")
  private List<Path> resources = new ArrayList<>();

  @Option(
      names = {"--class-path", "-cp"},
      paramLabel = "CP",
      split = SEPARATOR,
      description = "Libraries, likewise. JUnit and Mockito are supplied.")
  private List<Path> classPath = new ArrayList<>();

  @Option(
      names = "--processor-path",
      paramLabel = "CP",
      split = SEPARATOR,
      description = "Annotation processors, likewise.")
  private List<Path> processorPath = new ArrayList<>();

  @Option(names = "--javac-option", paramLabel = "WORD", description = "One more word for javac.")
  private List<String> javacOptions = new ArrayList<>();

  @Option(
      names = "--jvm-option",
      paramLabel = "WORD",
      description = "One more word for the tests' JVM.")
  private List<String> jvmOptions = new ArrayList<>();

  @Mixin private BuildOptions builds = new BuildOptions();

  @Option(
      names = "--java",
      paramLabel = "JDK",
      description = "The JDK that compiles and tests. Default: the build's.")
  private @Nullable Path java;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "JVMs that run tests at once. Default: 1.")
  private @Nullable Integer jobs;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "The longest that one test may take. Default: 60s.")
  private @Nullable Duration timeout;

  CheckJob job() throws IOException {
    Path here = Path.of("").toRealPath();
    Settings file = Settings.find(here);
    CheckSettings given =
        new CheckSettings(
            absolute(sources),
            absolute(testSources),
            absolute(resources),
            absolute(classPath),
            absolute(processorPath),
            javacOptions,
            jvmOptions,
            builds.words(),
            java,
            jobs,
            timeout);
    return new CheckJob(
        given.orElse(file.section("check", CheckSettings.class)),
        new TestPatterns(patterns),
        here,
        file.folder(),
        System.out,
        Progress.onStandardError());
  }

  /** An empty entry of a class path would otherwise stand for the whole working folder. */
  private static List<Path> absolute(List<Path> paths) {
    return paths.stream()
        .filter(path -> !path.toString().isEmpty())
        .map(Path::toAbsolutePath)
        .toList();
  }
}
