package dev.holdfast.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.holdfast.core.project.FileSet;
import dev.holdfast.core.workers.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds whose tests pass only if each execution, task and filter applies as in the build. */
class CheckExecutionsIT {
  private static final String SIGNATURE = "k7Qm2xV9pL4w";

  @TempDir Path directory;

  @Test
  void followsMavensModuleExecutionsAndEnvironment() throws IOException {
    UserProject project = CheckMavenIT.withWrapper(UserProject.copyOf("executions", directory));

    Cli.Result first = check("eu", "-v");
    project.edit(
        "src/main/java/shop/Cart.java", "Level.INFO.getName()", "java.sql.Types.BIT + \"\"");
    Cli.Result unreadInMain = check("eu");
    project.edit(
        "src/main/java/shop/Cart.java", "java.sql.Types.BIT + \"\"", "Level.INFO.getName()");
    Cli.Result cached = check("eu", "CartTest#readsACopiedResource");
    Cli.Result otherRegion = check("us");

    assertThat(first.out().lines())
        .as(first.err())
        .containsExactlyInAnyOrder(
            "PASS shop.CartTest/readsACopiedResource",
            "PASS shop.CartTest/runsInTheModuleAndAloneInItsJvm",
            "PASS shop.ExtraTest/hasParameterNamesAndIsAloneInItsJvm",
            "PASS shop.RegionChecks/hasNoModule[regional]",
            "PASS shop.RegionChecks/region[regional]",
            "5 passed, 0 failed");
    assertThat(first.err()).doesNotContain("Maven runs");
    assertThat(unreadInMain.status()).isEqualTo(2);
    assertThat(unreadInMain.err())
        .contains("package java.sql is not visible")
        .doesNotContain("Asking Maven");
    assertThat(cached.out()).isEqualTo("1 passed, 0 failed\n");
    assertThat(cached.err()).doesNotContain("Asking Maven");
    assertThat(otherRegion.out())
        .contains("FAIL shop.RegionChecks/region[regional]", "is now \"us\"")
        .endsWith("4 passed, 1 failed\n");
    for (Path file : FileSet.of(directory.resolve(".holdfast")).files()) {
      assertThat(Files.readString(file, ISO_8859_1)).as("%s", file).doesNotContain(SIGNATURE);
    }
  }

  @Test
  @Tag("slow")
  void followsGradlesTasksFiltersAndGenerators() throws IOException {
    assumeTrue(
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(bin -> Files.exists(Path.of(bin, "gradle"))),
        "Gradle is not on the PATH");
    UserProject.copyOf("gradle-tasks", directory);
    Jvm launcher = Jvm.of(Workspace.otherJdks().findFirst().orElse(Workspace.JDK));

    Cli.Result result =
        check(
            "eu",
            "-v",
            "--build-option=-PtestJava=" + launcher.feature(),
            "--build-option=-Dorg.gradle.java.installations.paths=" + launcher.home());

    assertThat(result.out().lines())
        .as(result.err())
        .containsExactlyInAnyOrder(
            "PASS shop.CartTest/usesGeneratedFiles",
            "PASS shop.CartTest/runsOnTheLauncher",
            "PASS shop.SalesTaxTest/isAloneInItsJvm",
            "PASS shop.RegionTest/region[regionalTest]",
            "4 passed, 0 failed");
    assertThat(result.err()).doesNotContain("Gradle runs");
  }

  private Cli.Result check(String region, String... options) {
    ProcessBuilder command = Cli.command(directory, "check");
    command.command().addAll(Arrays.asList(options));
    command.environment().put("SHOP_REGION", region);
    command.environment().put("SHOP_SIGNATURE", SIGNATURE);
    return Cli.run(command);
  }
}
