package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckGradleIT {
  @Test
  void followsAConstantAcrossProjects(@TempDir Path folder) throws IOException {
    assumeTrue(
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(bin -> Files.exists(Path.of(bin, "gradle"))),
        "Gradle is not on the PATH");
    UserProject project = UserProject.copyOf("gradle", folder);

    Cli.Result first = project.holdfast("check");
    project.edit("limits/src/main/java/shop/Limits.java", "10", "12");
    Cli.Result second = project.holdfast("check");

    assertThat(first.out()).as(first.err()).isEqualTo("2 passed, 0 failed\n");
    assertThat(first.err()).contains("Asking Gradle");
    assertThat(second.out())
        .contains("Limits.ITEMS was 10, is now 12")
        .endsWith("1 passed, 1 failed\n");
    assertThat(second.err()).doesNotContain("Asking Gradle");
  }
}
