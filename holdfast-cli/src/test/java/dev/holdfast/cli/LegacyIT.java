package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Records a batch job with the habits of old code, and reads the tests that it gives. */
class LegacyIT {
  private static String summary;
  private static String log;

  private static String tests;

  @BeforeAll
  static void recordTheProgram(@TempDir Path root, @TempDir Path elsewhere) throws IOException {
    Workspace workspace = new Workspace(root);
    workspace.compile("classes", new Workspace(Path.of("src/test/resources/legacy")).filesIn(""));
    Path logFile = elsewhere.resolve("job.log");

    Cli.Result result =
        workspace.holdfast(
            "record --include old --no-variations -- java -cp classes app.Main " + logFile);

    assertThat(result.status()).as(result.err()).isZero();
    summary = result.err();
    log = Files.readString(logFile);
    tests = workspace.testsOnOneLine();
  }

  static Stream<String> lines() {
    return Stream.of(
        "box.widen(4.0f); assertEquals(7.0f, box.width);",
        "assertTrue(box.isLeftOf(new Point2D.Float(9.0f, 0.0f)));",
        "stamp.setTime(1000L); assertEquals(1L, stamp.seconds());",
        "assertEquals(86400000L, result.getTime());",
        "assertEquals(\"<order><line sku='tea'/></order>\", Xml.text(",
        "assertEquals(\"b\", Orders.take(",
        "ListIterator<String> iterator = list.listIterator(0);",
        "assertEquals(142, Orders.letters(",
        "assertEquals(1, index.size());",
        "statics.keep(Port.class);",
        "@Tag(\"fonts\") void widthInReturns24()",
        "state.plugIn(\"intSupplier\", supplier);",
        "assertEquals(42, ring.total());");
  }

  @ParameterizedTest
  @MethodSource("lines")
  void aTestSays(String line) {
    assertThat(tests).contains(line);
  }

  @Test
  void theReplayGoesPastARealFileAndTheHostsNameAndChangesNeither() {
    assertThat(summary).doesNotContain("The replay of main");
    assertThat(log).isEqualTo("x");
  }

  @Test
  void onlyTheCallThatNoTestCanNameIsDropped() {
    String[] sections = summary.split("Methods that ran and have no test: ");

    assertThat(sections[0])
        .contains("no test can name its class", "Orders$Helper#twice")
        .containsOnlyOnce("to fix:");
    // Only reflection calls this private constructor.
    assertThat(sections[1]).startsWith("1.").contains("old.Ring#<init>");
  }

  @Test
  void noSerialNumberIsAsserted() {
    assertThat(tests).contains("label.text").doesNotContain("label.serial");
  }

  @Test
  void noMessageOfTheJdkIsAsserted() {
    assertThat(tests).contains("DOMException.class").doesNotContain("INVALID_CHARACTER_ERR");
  }
}
