package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Surefire's less usual parameters, in a project whose tests pass only if each one applies. */
class CheckSurefireIT {
  private static final String TOOLCHAINS =
      """
      <toolchains><toolchain>
        <type>jdk</type><provides><version>99</version></provides>
        <configuration><jdkHome>%s</jdkHome></configuration>
      </toolchain></toolchains>
      """;

  @Test
  void runsWhatSurefireRunsAndRereadsItsFiles(@TempDir Path folder) throws IOException {
    Path jdk = Workspace.otherJdks().findFirst().orElse(Workspace.JDK);
    UserProject project =
        CheckMavenIT.withWrapper(UserProject.copyOf("surefire", folder))
            .write("toolchains.xml", TOOLCHAINS.formatted(jdk));
    String[] check = {
      "check",
      "--build-option=--toolchains=toolchains.xml",
      "--build-option=-Dregion=north",
      "--build-option=-Djdk=" + jdk
    };

    Cli.Result first = project.holdfast(check);
    project.edit("test.properties", "EUR", "CHF");
    Cli.Result second = project.holdfast(check);

    assertThat(first.out()).as(first.err()).isEqualTo("4 passed, 0 failed\n");
    assertThat(second.out()).contains("is now \"CHF\"").endsWith("3 passed, 1 failed\n");
  }
}
