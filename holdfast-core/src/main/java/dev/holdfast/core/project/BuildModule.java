package dev.holdfast.core.project;

import dev.holdfast.worker.protocol.Framework;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A Maven module or Gradle project with Java in it.
 *
 * @param buildFolder where the build tool puts its output
 * @param javaHome the JDK of its tests, or else the one that its compiler asks for
 * @param sourceSets "main", "test", and any others that Gradle has
 * @param tests the default run of its tests
 */
public record BuildModule(
    String name,
    Path folder,
    Path buildFolder,
    Path javaHome,
    List<SourceSet> sourceSets,
    TestRun tests,
    List<TestRun> otherTests,
    Unsupported unsupported) {

  /** Every run of tests that {@code mvn test} or {@code gradle test} makes in this module. */
  public List<TestRun> listTestRuns() {
    return Stream.concat(Stream.of(tests), otherTests.stream()).toList();
  }

  public SourceSet main() {
    return sourceSet("main");
  }

  public SourceSet test() {
    return sourceSet("test");
  }

  /** The newest JUnit among the test dependencies. JUnit 6 takes the tests of JUnit 5. */
  public Optional<Framework> framework() {
    if (testsUse(TestLibrary.JUNIT5.jarName)) {
      return Optional.of(Framework.JUNIT5);
    }
    return testsUse(TestLibrary.JUNIT4.jarName) ? Optional.of(Framework.JUNIT4) : Optional.empty();
  }

  /** Whether the name of a jar that the tests compile against matches the regular expression. */
  public boolean testsUse(String jarName) {
    return test().classPath().stream()
        .anyMatch(jar -> String.valueOf(jar.getFileName()).matches(jarName));
  }

  private SourceSet sourceSet(String setName) {
    return sourceSets.stream().filter(set -> set.name().equals(setName)).findFirst().orElseThrow();
  }
}
