package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests that explore writes are right for a demanding Maven build, and pass in it. */
class GeneratedTestsInBuildIT {
  @TempDir Path directory;

  @Test
  void writtenTestsPassInABuildWithItsOwnOptionsPropertiesAndExtensions() throws IOException {
    UserProject project = UserProject.copyOf("strict", directory);
    project.edit("pom.xml", "RUNTIME_JAR", project.holdfast("classpath").out().strip());

    Cli.Result explored = run(Cli.command(directory, "explore", "--steps", "300", "--jobs", "2"));

    String tests = new Workspace(directory).testsOnOneLine();
    assertThat(explored.status()).as(explored.out() + explored.err()).isZero();
    assertThat(tests)
        .as(explored.out())
        .contains(
            "assertEquals(\"from-tests\", Context.readResource())",
            "assertEquals(\"EUR\", Context.getCurrency())",
            "assertEquals(\"fast\", Context.getMode())",
            "assertEquals(5, Context.rollDie())",
            "assertEquals(2, Context.switchOnType())",
            "assertTrue(Context.opensJavaUtil())",
            "assertTrue(Context.isSystemLoaded())",
            "assertTrue(Context.matchesWithHamcrest())",
            ".property(\"db.password\", null)",
            "@SuppressWarnings(\"deprecation\")",
            "@Isolated class ContextTest")
        .doesNotContain("Context.isUnextended()");
    assertThat(tests + explored.out()).doesNotContain("hunter2hunter2");
    assertThat(explored.out()).contains("its test failed on the build's class path", "real.txt");
    assertThat(directory.resolve("real.txt")).doesNotExist();
    assertThat(directory.resolve("gc.log")).doesNotExist();

    assertThat(runMavenTests()).contains("Running shop.ContextTest", "BUILD SUCCESS");
  }

  @Test
  @Tag("slow")
  void writtenTestsPassOnTheModulePath() throws IOException {
    UserProject project = UserProject.copyOf("strict", directory);
    project.edit("pom.xml", "RUNTIME_JAR", project.holdfast("classpath").out().strip());
    Files.delete(directory.resolve("src/main/java/shop/Context.java"));
    project
        .write("src/main/java/module-info.java", "module shop.app {}")
        .write(
            "src/main/java/util/Counter.java",
            "package util; public final class Counter { private static int count; public static int next() { return ++count; } }")
        .write(
            "src/main/java/shop/Till.java",
            """
            package shop;
            public final class Till {
              public static int issueTicket() { return util.Counter.next(); }
              public static boolean isInNamedModule() { return Till.class.getModule().isNamed(); }
            }
            """);

    Cli.Result explored =
        run(Cli.command(directory, "explore", "--include", "shop", "--steps", "20", "--jobs", "2"));

    assertThat(new Workspace(directory).testsOnOneLine())
        .as(explored.out() + explored.err())
        .contains("statics.keep(Counter.class)")
        .doesNotContain("assertFalse(Till.isInNamedModule())");
    assertThat(runMavenTests()).contains("Running shop.TillTest", "BUILD SUCCESS");
  }

  private String runMavenTests() {
    return run(Cli.command(directory)
            .command(System.getProperty("maven.bin") + "/mvn", "-B", "test"))
        .out();
  }

  private static Cli.Result run(ProcessBuilder command) {
    return Cli.run(BuildsIT.withMaven(command));
  }
}
