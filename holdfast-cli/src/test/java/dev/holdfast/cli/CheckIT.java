package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Projects with no build file. */
class CheckIT {
  private static final String SAFE =
      "package shop;\nclass Safe {\n  static int code() { return 7; }\n}\n";

  @TempDir Path folder;

  @Test
  void tellsEveryKindOfEndingAndGoesOn() throws IOException {
    UserProject project =
        new UserProject(folder)
            .write("code/shop/Safe.java", SAFE)
            .write(
                "holdfast.toml", "[check]\nsources = [\"code\"]\ntest-sources = [\"code/tests\"]\n")
            .write(
                "code/tests/shop/SafeTest.java",
                """
                package shop;
                import static org.junit.jupiter.api.Assertions.*;
                import org.junit.jupiter.api.*;
                class SafeTest {
                  @Test void exits() {
                    System.exit(0);
                  }
                  @Test void array() {
                    assertArrayEquals(new int[] {1, 2}, new int[] {1, Safe.code()});
                  }
                  @Test void returns() {
                    assertThrows(IllegalStateException.class, () -> Safe.code());
                  }
                  @Test void throwsNow() {
                    System.out.println("dividing");
                    assertEquals(1, 1 / (Safe.code() - 7));
                  }
                  @Test void outdated() {
                    Assumptions.abort("Safe has no field lock: record again.");
                  }
                  @Nested class Inside {
                    @Test void passes() {}
                  }
                }
                """);

    Cli.Result result = project.holdfast("check", "--json", "out.json");

    assertThat(result.out())
        .as(result.err())
        .contains("SafeTest/exits: System.exit(0) called System.exit")
        .contains("Safe.code()}[1] was 2, is now 7")
        .contains("Safe.code() threw java.lang.IllegalStateException, and now returns")
        .contains("now throws java.lang.ArithmeticException: / by zero", "| dividing")
        .contains(
            "WARNING shop.SafeTest/outdated did not run: Safe has no field lock: record again.")
        .endsWith("1 passed, 4 failed, 1 skipped\n");
    assertThat(result.status()).isEqualTo(1);
    assertThat(project.read("out.json")).contains("\"summary\"", "throwsNow");
  }

  @Test
  void runsBothHalvesOfAHalfMigratedClassAndAnyKindOfSuite() {
    Cli.Result result =
        new UserProject(folder)
            .write(
                "src/test/java/MixedTest.java",
                """
                public class MixedTest {
                  @org.junit.jupiter.api.Test void migrated() {}
                  @org.junit.Test public void old() { org.junit.Assert.fail(); }
                }
                """)
            .write(
                "src/test/java/AllTests.java",
                """
                import junit.framework.*;
                public class AllTests {
                  public static TestSuite suite() {
                    TestSuite suite = new TestSuite();
                    suite.addTest(new TestCase("made") { protected void runTest() {} });
                    return suite;
                  }
                }
                """)
            .holdfast("check");

    assertThat(result.out())
        .as(result.err())
        .contains("FAIL MixedTest/old")
        .endsWith("2 passed, 1 failed\n");
  }

  @Test
  void endsAnEndlessTest() {
    String test =
        "public class SpinTest { @org.junit.Test public void spins() { while (true) {} } }";

    Cli.Result result =
        new UserProject(folder)
            .write("src/test/java/SpinTest.java", test)
            .holdfast("check", "--timeout", "0.2s");

    assertThat(result.out())
        .as(result.err())
        .contains("FAIL SpinTest/spins", "did not end within 0.2 s");
  }

  @Test
  void compileErrorsLookLikeJavacsAndNoTestsIsAnError() throws IOException {
    UserProject project =
        new UserProject(folder)
            .write("src/main/java/shop/Safe.java", SAFE.replace("7", "\"7\""))
            .write("src/test/java/package-info.java", "");

    Cli.Result broken = project.holdfast("check");
    project.edit("src/main/java/shop/Safe.java", "\"7\"", "7");
    Cli.Result empty = project.holdfast("check");

    assertThat(broken.err())
        .startsWith(
            """
            src/main/java/shop/Safe.java:3: error: incompatible types: String cannot be converted to int
              static int code() { return "7"; }
                                         ^
            1 error
            """);
    assertThat(broken.status()).isEqualTo(2);
    assertThat(empty.err()).contains("No tests found");
    assertThat(empty.status()).isEqualTo(2);
  }

  @Test
  void compilesAndRunsOnTheJdkThatIsNamed() {
    UserProject project =
        new UserProject(folder)
            .write(
                "src/test/java/JdkTest.java",
                """
                public class JdkTest {
                  @org.junit.Test public void home() throws Exception {
                    java.io.File home = new java.io.File(System.getProperty("java.home"));
                    org.junit.Assert.assertTrue(home.toPath().toRealPath().startsWith(
                        new java.io.File(System.getProperty("wanted")).toPath().toRealPath()));
                  }
                }
                """);
    String jdks =
        Objects.requireNonNullElse(
            System.getenv("HOLDFAST_TEST_JDKS"), System.getProperty("java.home"));

    for (String jdk : jdks.split(":")) {
      Cli.Result result = project.holdfast("check", "--java", jdk, "--jvm-option=-Dwanted=" + jdk);

      assertThat(result.out()).as(jdk + result.err()).isEqualTo("1 passed, 0 failed\n");
    }
  }
}
