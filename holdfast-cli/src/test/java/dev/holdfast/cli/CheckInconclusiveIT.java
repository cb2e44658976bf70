package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What check cannot run itself is handed to the build tool, or makes the run inconclusive. */
class CheckInconclusiveIT {
  @TempDir Path directory;

  @Test
  @Tag("slow")
  void mavenRunsTheTestsOfRewrittenClasses() throws IOException {
    UserProject project = CheckMavenIT.withWrapper(UserProject.copyOf("rewriting", directory));
    String testSource = project.read("src/test/java/shop/LabelTest.java");

    Cli.Result result = project.holdfast("check");
    Cli.Result accept = project.holdfast("accept");
    Path source = directory.resolve("src/main/java/shop/Label.java");
    FileTime modifiedTime = Files.getLastModifiedTime(source);
    project.edit("src/main/java/shop/Label.java", "plain", "other");
    Files.setLastModifiedTime(source, modifiedTime);
    Cli.Result withOldTimestamp = project.holdfast("check");

    assertThat(result.err()).contains("only it can reproduce maven-antrun-plugin:run");
    assertThat(result.out())
        .contains("FAIL shop.LabelTest/isPlain: expected: <plain> but was: <woven>")
        .endsWith("1 passed, 1 failed, 1 skipped\n");
    assertThat(result.status()).isEqualTo(1);
    assertThat(accept.status()).as(accept.out() + accept.err()).isEqualTo(4);
    assertThat(project.read("src/test/java/shop/LabelTest.java")).isEqualTo(testSource);
    assertThat(withOldTimestamp.out()).contains("expected: <woven> but was: <other>");
  }

  @Test
  void anOutdatedTestIsInconclusiveAndOtherSkipsAreNot() throws IOException {
    UserProject project =
        new UserProject(directory)
            .write("src/main/java/Safe.java", "class Safe {}")
            .write(
                "src/test/java/SafeTest.java",
                """
                import org.junit.jupiter.api.*;
                class SafeTest {
                  @Test void passes() {}
                  @Test void outdated() { dev.holdfast.runtime.Wiring.inject(new Safe(), "lock"); }
                  @Test void skipsByAssumption() { Assumptions.assumeTrue(false, "later: record again."); }
                  @Test @Disabled("later: record again.") void skipsByAnnotation() {}
                }
                """);

    Cli.Result all = project.holdfast("check", "--json", "out.json", "--tap", "out.tap");
    Cli.Result plainSkips = project.holdfast("check", "SafeTest#skips*");
    project.write("src/test/kotlin/VaultTest.kt", "class VaultTest");
    Cli.Result withKotlin = project.holdfast("check", "SafeTest#passes");

    assertThat(all.out())
        .as(all.err())
        .contains("WARNING SafeTest/outdated did not run", "INCONCLUSIVE 1 test did not run")
        .endsWith("1 passed, 0 failed, 3 skipped; inconclusive\n");
    assertThat(all.status()).isEqualTo(4);
    assertThat(project.read("out.json")).contains("\"succeeded\": false");
    assertThat(project.read("out.tap")).contains("not ok 5 - inconclusive: 1 test did not run");
    assertThat(plainSkips.out()).isEqualTo("0 passed, 0 failed, 2 skipped\n");
    assertThat(plainSkips.status()).isZero();
    assertThat(withKotlin.out()).contains("left out the sources in another language than Java");
    assertThat(withKotlin.status()).isEqualTo(4);
  }
}
