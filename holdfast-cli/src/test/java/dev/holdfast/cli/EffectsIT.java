package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Records a program that has one method for each kind of effect, and then changes each effect. */
class EffectsIT {
  private static final Path FIXTURES = Path.of("src/test/resources/effects");

  /** The one change to the method that a test's name starts with. */
  record Change(String effect, String method, String from, String to) {
    @Override
    public String toString() {
      return effect;
    }
  }

  @TempDir static Path root;
  @TempDir static Path outside;

  private static Workspace workspace;
  private static WrittenTests written;
  private static List<String> resultsAfterChanges;

  static List<Change> changes() {
    return List.of(
        new Change("static state", "next", "issued += 1", "issued += 2"),
        new Change("output", "greet", "Hello, ", "Hi, "),
        new Change("a written file", "summarize", " orders\\n", " lines\\n"),
        new Change("a moved file", "archive", ".bak", ".old"),
        new Change("java.time", "dueDate", "plusDays(30)", "plusDays(31)"),
        new Change("Date", "stamp", "/ 1000", "/ 1000 + 1"),
        new Change("nanoTime", "waitForBank", "start > 10", "start < 10"),
        new Change("random", "roll", "nextInt(6)", "nextInt(8)"),
        new Change("UUID", "token", "substring(0, 8)", "substring(28, 36)"),
        new Change("environment", "mode", "SHOP_MODE", "SHOP_SPEED"),
        new Change("property", "region", "shop.region", "shop.area"),
        new Change(
            "locale", "price", "format(\"%.2f\"", "format(java.util.Locale.GERMANY, \"%.2f\""),
        new Change("time zone", "hourOf", "ZoneId.systemDefault()", "ZoneId.of(\"UTC\")"),
        new Change(
            "charset",
            "encodedLength",
            "getBytes()",
            "getBytes(java.nio.charset.StandardCharsets.US_ASCII)"),
        new Change("standard input", "askName", ".trim()", ""),
        new Change("DriverManager", "sell", "(\"amount\") - 1", "(\"amount\") - 2"),
        new Change("URL", "convert", "server + \"/rate\"", "server + \"/rates\""));
  }

  @BeforeAll
  static void recordAndChange() throws Exception {
    workspace = new Workspace(root);
    String h2 =
        Path.of(org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    Map<String, String> sources = new Workspace(FIXTURES).filesIn("shop");
    String classPath = workspace.compile("classes", sources) + File.pathSeparator + h2;
    ProcessBuilder record =
        workspace.command(
            "record --include shop -- java -Dshop.region=north -Dfile.encoding=UTF-8"
                + " -Duser.timezone=Asia/Tokyo -Duser.language=en -cp "
                + classPath
                + " shop.Main "
                + outside);
    record.environment().put("SHOP_MODE", "fast");
    Cli.Result recorded =
        Cli.run(record.redirectInput(workspace.write("input", " Bob \n").toFile()));
    assertThat(recorded.status()).as(recorded.err()).isZero();

    written = WrittenTests.compile(workspace, "shop", root.resolve("classes").toString());
    changes()
        .forEach(
            change ->
                sources.replaceAll(
                    (name, text) ->
                        name.equals("Main.java") ? text : text.replace(change.from, change.to)));
    workspace.compile("changed", sources);
    resultsAfterChanges =
        written.run(Workspace.JDK, "../changed", "-javaagent:" + written.runtime());
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aChangedEffectFailsItsTest(Change change) {
    assertThat(resultsAfterChanges).anyMatch(line -> line.startsWith("FAILED " + change.method));
    assertThat(resultsAfterChanges).anyMatch(line -> line.startsWith("SUCCESSFUL twice"));
  }

  static Stream<Path> jdks() {
    return Stream.concat(Stream.of(Workspace.JDK), Workspace.otherJdks());
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void theTestsPassAnywhereAndTouchNothing(Path jdk) throws IOException {
    List<String> results =
        written.run(
            jdk,
            "../classes",
            "-Duser.language=de",
            "-Duser.timezone=America/Lima",
            "-Dfile.encoding=ISO-8859-1");

    assertThat(results)
        .hasSizeGreaterThan(changes().size())
        .allMatch(line -> line.startsWith("SUCCESSFUL"));
    assertThat(root.resolve("elsewhere")).isEmptyDirectory();
    assertThat(new Workspace(outside).filesIn("")).containsOnlyKeys("old.log.bak");
  }

  @Test
  void theTestsHoldOnlyWhatTheyNeed() throws IOException {
    Map<String, String> tests = workspace.filesIn("src/test/java/shop");

    assertThat(tests.get("PlainTest.java"))
        .contains("assertEquals(\"42\"")
        .doesNotContain("dev.holdfast");
    assertThat(tests.get("GreeterTest.java"))
        .contains("closing soon")
        .doesNotContain("greeting someone");
    assertThat(String.join("", tests.values())).doesNotContain(root.toString(), outside.toString());
  }
}
