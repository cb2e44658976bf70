package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AcceptIT {
  private static final String TESTS = "src/test/java/shop/";

  @TempDir Path folder;

  @Test
  void rewritesExpectedValuesAndNothingElse() throws IOException {
    UserProject project = UserProject.copyOf("accept", folder);
    project.edit(TESTS + "TillTest.java", "\n", "\r\n");

    Cli.Result result = project.holdfast("accept");

    assertThat(project.read(TESTS + "TillTest.java"))
        .as(result.out() + result.err())
        .isEqualTo(accepted("TillTest.java").replace("\n", "\r\n"));
    assertThat(project.read(TESTS + "OldTillTest.java")).isEqualTo(accepted("OldTillTest.java"));
    assertThat(result.out())
        .contains("keptBecauseOfAConstant: its expected value, PRICE, is not a literal")
        .contains("does not get the same value every time")
        .contains("keptBecauseItThrows: it now throws java.lang.IllegalStateException")
        .contains("Accepted 10 tests; 3 still failing.");
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void removesATestWhoseMethodIsGoneOnlyOnRequestAndAsksAboutEachChange() throws IOException {
    String gone =
        """

          // Goes with its test.
          @Test
          void gone() {
            assertTrue(Till.isOpen());
          }
        """;
    String before =
        """
        package shop;

        import static org.junit.jupiter.api.Assertions.assertEquals;
        import static org.junit.jupiter.api.Assertions.assertTrue;

        import org.junit.jupiter.api.Test;

        class TillTest {
          @Test void a() { assertEquals(1, Till.cents()); } // Stays.
        %s
          @Test void b() { assertEquals(2, Till.cents()); }
          @Test void notNamed() { assertEquals(3, Till.cents()); }
        }
        """
            .formatted(gone);
    UserProject project =
        new UserProject(folder)
            .write(
                "src/main/java/shop/Till.java",
                "package shop; class Till { static int cents() { return 7; } }")
            .write(TESTS + "TillTest.java", before)
            .write("answers", "y\nwhat?\nn\ny\n");

    Cli.Result listed = project.holdfast("accept");
    assertThat(listed.out())
        .as(listed.err())
        .contains("GONE shop.TillTest/gone: method isOpen() is gone");
    assertThat(listed.status()).isEqualTo(1);
    assertThat(project.read(TESTS + "TillTest.java")).isEqualTo(before);

    Cli.Result asked =
        Cli.run(
            Cli.command(
                    folder,
                    "accept",
                    "-i",
                    "--remove-gone",
                    "TillTest#gone",
                    "#a",
                    "shop.TillTest/b")
                .redirectInput(folder.resolve("answers").toFile()));
    assertThat(project.read(TESTS + "TillTest.java"))
        .as(asked.out() + asked.err())
        .isEqualTo(
            before
                .replace(gone, "")
                .replaceFirst("import .*assertTrue;\n", "")
                .replace("(2,", "(7,"));
  }

  @Test
  void refusesInContinuousIntegration() throws IOException {
    UserProject project = UserProject.copyOf("accept", folder);
    String before = project.read(TESTS + "TillTest.java");
    ProcessBuilder accept = Cli.command(folder, "accept");
    accept.environment().put("CI", "true");

    Cli.Result result = Cli.run(accept);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("CI=true");
    assertThat(project.read(TESTS + "TillTest.java")).isEqualTo(before);
  }

  private static String accepted(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources/check/accepted", name));
  }
}
