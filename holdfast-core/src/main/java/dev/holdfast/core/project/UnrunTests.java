package dev.holdfast.core.project;

import dev.holdfast.worker.protocol.Framework;
import java.util.List;
import java.util.Optional;

/** Explains why a build would not run a written test class. */
final class UnrunTests {
  private UnrunTests() {}

  /** The cause and its remedy, as the end of a sentence; empty if {@code run} runs the class. */
  static Optional<String> findObstacle(TestRun run, Framework framework, String className) {
    if (run.excludes().contains("**")) {
      return Optional.of(
          "its tests are skipped. Remove skipTests, maven.test.skip or `enabled = false`");
    }
    return (framework == Framework.JUNIT5 ? findJupiterObstacle(run) : findJUnit4Obstacle(run))
        .or(() -> findSelectionObstacle(run, framework, className));
  }

  private static Optional<String> findJupiterObstacle(TestRun run) {
    String surefire = run.surefireVersion();
    boolean isJUnit6 = hasJar(run, "junit-jupiter-api-[6-9]");
    if (surefire != null
        && surefire.matches(isJUnit6 ? "[12]\\..*" : "2\\.(\\d|1\\d|2[01])(\\D.*)?")) {
      return Optional.of(
          ("Surefire %s cannot run JUnit %d. Add <plugin><artifactId>maven-surefire-plugin</artifactId>"
                  + "<version>3.5.4</version></plugin> to the POM's <build><plugins>")
              .formatted(surefire, isJUnit6 ? 6 : 5));
    } else if (!run.filter().runsPlatform()) {
      return Optional.of(
          surefire == null
              ? "it does not use the JUnit Platform. Add `tasks.test { useJUnitPlatform() }`"
              : "Surefire is given another provider. Remove that dependency from the plugin");
    } else if (hasJar(run, "junit-jupiter-api-") && !hasJar(run, "junit-jupiter-engine-")) {
      return Optional.of(
          "it has no engine for JUnit 5. Add org.junit.jupiter:junit-jupiter-engine");
    }
    return Optional.empty();
  }

  private static Optional<String> findJUnit4Obstacle(TestRun run) {
    if (run.filter().runsJUnit4()
        || (run.filter().runsPlatform() && hasJar(run, "junit-vintage-engine-"))) {
      return Optional.empty();
    }
    return Optional.of(
        "it does not run JUnit 4. Use the JUnit Platform with org.junit.vintage:junit-vintage-engine, or pass --framework junit5");
  }

  private static Optional<String> findSelectionObstacle(
      TestRun run, Framework framework, String className) {
    String engine = framework == Framework.JUNIT5 ? "junit-jupiter" : "junit-vintage";
    List<String> engines = run.filter().includeEngines();
    if (run.filter().excludeEngines().contains(engine)
        || !(engines.isEmpty() || engines.contains(engine))) {
      return Optional.of("it leaves out the engine " + engine + ". Include that engine");
    } else if (!run.createClassFilter().test(className.replace('.', '/'))) {
      return Optional.of("its test includes or filters leave that name out. Widen them");
    } else if (!run.includeTags().isEmpty()
        && run.includeTags().stream()
            .noneMatch(tag -> tag.matches("(?i).*(!|\\bnot\\b|none\\(\\)).*"))) {
      return Optional.of(
          "it runs only tests tagged "
              + String.join(", ", run.includeTags())
              + ". Have it run untagged tests too");
    }
    return Optional.empty();
  }

  private static boolean hasJar(TestRun run, String namePrefix) {
    return run.classPath().stream()
        .anyMatch(jar -> String.valueOf(jar.getFileName()).matches(namePrefix + ".*"));
  }
}
