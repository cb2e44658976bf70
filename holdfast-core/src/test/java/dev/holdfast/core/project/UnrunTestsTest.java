package dev.holdfast.core.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.worker.protocol.Framework;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class UnrunTestsTest {
  private static final Path ROOT = Path.of("project").toAbsolutePath();

  private List<String> jars =
      List.of("junit-jupiter-api-5.14.4.jar", "junit-jupiter-engine-5.14.4.jar");
  private List<String> includes = List.of();
  private List<String> excludes = List.of();
  private List<String> tags = List.of();
  private TestFilter filter = TestFilter.ALL;

  private String findObstacle(@Nullable String surefireVersion, Framework framework) {
    TestRun run =
        new TestRun(
            jars.stream().map(Path::of).toList(),
            includes,
            excludes,
            tags,
            List.of(),
            List.of(),
            Map.of(),
            ROOT,
            surefireVersion,
            "test",
            ROOT,
            List.of(),
            filter,
            0,
            false,
            false,
            TestRun.ClassOrder.ALPHABETICAL);
    return UnrunTests.findObstacle(run, framework, "shop.CartTest").orElse("none");
  }

  @Test
  void namesASurefireThatIsTooOldForTheModulesJUnit() {
    assertThat(findObstacle("2.12.4", Framework.JUNIT5))
        .contains("Surefire 2.12.4 cannot run JUnit 5", "<version>3.");
    assertThat(findObstacle("2.21.0", Framework.JUNIT5)).contains("cannot run JUnit 5");
    assertThat(findObstacle("2.9", Framework.JUNIT5)).contains("cannot run JUnit 5");
    assertThat(findObstacle("2.22.0", Framework.JUNIT5)).isEqualTo("none");
    assertThat(findObstacle("3.0.0-M5", Framework.JUNIT5)).isEqualTo("none");
    assertThat(findObstacle("2.12.4", Framework.JUNIT4)).isEqualTo("none");
    jars = List.of("junit-jupiter-api-6.1.3.jar", "junit-jupiter-engine-6.1.3.jar");
    assertThat(findObstacle("2.22.2", Framework.JUNIT5)).contains("cannot run JUnit 6");
  }

  @Test
  void namesAGradleTaskThatRunsTheOtherFramework() {
    filter = new TestFilter(List.of(), List.of(), List.of(), List.of(), false, true, false);
    assertThat(findObstacle(null, Framework.JUNIT5)).contains("useJUnitPlatform()");
    filter = new TestFilter(List.of(), List.of(), List.of(), List.of(), true, false, false);
    assertThat(findObstacle(null, Framework.JUNIT4)).contains("junit-vintage-engine");
  }

  @Test
  void namesTagsIncludesAndSkipping() {
    tags = List.of("!slow");
    assertThat(findObstacle("3.5.4", Framework.JUNIT5)).isEqualTo("none");
    tags = List.of("fast");
    assertThat(findObstacle("3.5.4", Framework.JUNIT5)).contains("only tests tagged fast");
    includes = List.of("**/*Spec");
    assertThat(findObstacle("3.5.4", Framework.JUNIT5)).contains("includes");
    excludes = List.of("**");
    assertThat(findObstacle("3.5.4", Framework.JUNIT5)).contains("skipped");
  }
}
