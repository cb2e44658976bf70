package dev.holdfast.core.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How the build runs a module's tests: one Surefire execution, or one test task of Gradle.
 *
 * @param classPath all of it, with the parts of JUnit that the build tool would add
 * @param includes {@link PathPatterns} over class names like {@code com/shop/CartTest}
 * @param surefireVersion such as 3.5.4; null unless Maven runs the tests with Surefire
 * @param name the id of the execution, or the name of the task
 * @param testClassDirectories the outputs of the source sets whose classes are searched for tests
 * @param forkEvery how many test classes share a JVM; 0 for all
 * @param usesModulePath whether the tests of a named module are patched into it
 * @param runsInParallel whether Surefire's {@code parallel} is set
 */
public record TestRun(
    List<Path> classPath,
    List<String> includes,
    List<String> excludes,
    List<String> includeTags,
    List<String> excludeTags,
    List<String> jvmOptions,
    Map<String, String> environment,
    Path workingFolder,
    @Nullable String surefireVersion,
    String name,
    Path javaHome,
    List<Path> testClassDirectories,
    TestFilter filter,
    int forkEvery,
    boolean usesModulePath,
    boolean runsInParallel,
    ClassOrder classOrder) {

  /** The order in which the build tool runs test classes. */
  public enum ClassOrder {
    /** By qualified name. */
    ALPHABETICAL,
    /** Depth first, as the file system lists each directory. Surefire's default. */
    FILE_SYSTEM,
    /** By file name, with a directory's files before its subdirectories. Gradle's. */
    FILES_FIRST
  }

  /** A run of every test in {@code testClassDirectories}, with assertions enabled. */
  public static TestRun ofAllTests(
      List<Path> testClassDirectories, List<Path> classPath, Path javaHome, Path workingDirectory) {
    return new TestRun(
        classPath,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of("-ea"),
        Map.of(),
        workingDirectory,
        null,
        "test",
        javaHome,
        testClassDirectories,
        TestFilter.ALL,
        0,
        false,
        false,
        ClassOrder.ALPHABETICAL);
  }

  public TestRun withJvm(Path newJavaHome, List<String> newJvmOptions) {
    return new TestRun(
        classPath,
        includes,
        excludes,
        includeTags,
        excludeTags,
        newJvmOptions,
        environment,
        workingFolder,
        surefireVersion,
        name,
        newJavaHome,
        testClassDirectories,
        filter,
        forkEvery,
        usesModulePath,
        runsInParallel,
        classOrder);
  }

  /** Tests class names like {@code com/shop/CartTest} against the patterns and the filter. */
  public Predicate<String> createClassFilter() {
    return new PathPatterns(includes, excludes).and(filter::mayIncludeClass);
  }
}
