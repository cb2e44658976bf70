package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.holdfast.core.workers.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The ways that programs are packaged and started. */
@Tag("slow")
class RecordLaunchesIT {
  private static final Map<String, String> SOURCES =
      Map.of("shop/Fees.java", RecordIT.FEES, "app/Main.java", RecordIT.MAIN);

  /** Starts the program from inside its own jar, in a loader that sees only the JDK. */
  private static final String LAUNCHER =
      """
      import java.net.*;
      public class Launcher {
        public static void main(String[] args) throws Exception {
          URL jar = Launcher.class.getProtectionDomain().getCodeSource().getLocation();
          URL[] classes = {new URL("jar:" + jar + "!/BOOT-INF/classes/")};
          new URLClassLoader(classes, null).loadClass("app.Main")
              .getMethod("main", String[].class).invoke(null, (Object) args);
        }
      }
      """;

  private Workspace user;

  @BeforeEach
  void enter(@TempDir Path root) throws IOException {
    user = new Workspace(Files.createDirectory(root.resolve("my project")));
  }

  /** Returns the one test class that was written. */
  private String record(String command) throws IOException {
    Cli.Result result = user.holdfast("record --include shop -- " + command + " 5 20");

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).isEqualTo("450\n900\n");
    assertThat(result.err()).contains("tests in 1 file", "Tests that vary a recorded call");
    String source = user.filesIn("src/test/java").values().iterator().next();
    assertThat(source)
        .contains("assertEquals(450, Fees.of(5));", "assertEquals(900, Fees.of(20));");
    return source;
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("dev.holdfast.cli.Workspace#otherJdks")
  void onAnotherJdk(Path jdk) throws IOException {
    user.jar("lib/shop.jar", user.compile("classes", SOURCES), "");

    assertThat(record(jdk.resolve("bin/java") + " -cp lib/* app.Main")).contains("package shop;");
  }

  /** Only a replay of main finds the one call in many that takes the other branch. */
  @Test
  void fromAnInstanceMainWithoutArguments() throws IOException {
    Optional<Path> jdk =
        Workspace.otherJdks().filter(home -> Jvm.of(home).feature() >= 25).findFirst();
    assumeTrue(jdk.isPresent(), "needs a JDK 25");
    String main =
        """
        package app;
        class Main {
          void main() {
            for (int i = 0; i < 100_000; i++) shop.Fees.of(i == 90_000 ? 77 : 5);
          }
        }
        """;
    user.compile("classes", Map.of("shop/Fees.java", RecordIT.FEES, "app/Main.java", main));

    Cli.Result result =
        user.holdfast(
            "record --include shop -- " + jdk.get().resolve("bin/java") + " -cp classes app.Main");

    assertThat(user.filesIn("src/test/java").get("shop/FeesTest.java"))
        .as(result.err())
        .contains("assertEquals(900, Fees.of(77));");
  }

  @Test
  void onTheModulePath() throws IOException {
    user.compile(
        "modules/shop",
        Map.of(
            "module-info.java", "module shop { exports shop; }",
            "shop/Fees.java", RecordIT.FEES,
            "app/Main.java", RecordIT.MAIN));

    assertThat(record("java -p modules -m shop/app.Main")).contains("import shop.Fees;");
  }

  @Test
  void inASignedJarThatAManifestNames() throws IOException {
    user.jar("lib/shop.jar", user.compile("classes", SOURCES), "");
    Path nothing = Files.createDirectory(user.root().resolve("nothing"));
    user.jar("app.jar", nothing, "Main-Class: app.Main\nClass-Path: lib/shop.jar\n");
    String store = " -keystore keys -storepass changeit ";
    jdkTool("keytool -genkeypair -keyalg EC -dname CN=shop" + store + "-alias shop");
    jdkTool("jarsigner" + store + "lib/shop.jar shop");

    assertThat(record("java -jar app.jar")).contains("import shop.Fees;");
  }

  @Test
  void inAFatJarWithItsOwnLoaderStartedByAScript() throws IOException {
    user.compile("fat/BOOT-INF/classes", SOURCES);
    user.jar(
        "app.jar",
        user.compile("fat", Map.of("Launcher.java", LAUNCHER)),
        "Main-Class: Launcher\n");
    user.write("start", "exec " + Workspace.JAVA + " -jar app.jar \"$@\"\n");

    assertThat(record("sh start")).contains("package shop;");
  }

  private void jdkTool(String words) {
    ProcessBuilder tool = new ProcessBuilder(words.split(" ")).directory(user.root().toFile());
    tool.command().set(0, Workspace.JDK.resolve("bin").resolve(tool.command().get(0)).toString());
    assertThat(Cli.run(tool).status()).isZero();
  }
}
