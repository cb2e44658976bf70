package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.holdfast.agent.recording.Counts;
import dev.holdfast.agent.recording.Recording;
import dev.holdfast.agent.recording.RecordingWriter;
import dev.holdfast.core.workers.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What ran in a recorded program either gets a test, or is reported as untested. */
class RecordedRunsIT {
  private static final String GENERATE = "generate --jobs 1 --no-variations --json summary.json";
  private static final int FILE_HEADER_BYTES = 12;

  @TempDir private Path root;

  @Test
  void replaysMinutesOfIdleTimeAtOnce() throws IOException {
    Workspace workspace = compileProgram("idle", root);
    workspace.write("timeout.txt", "1");
    recordProgram(workspace, "meter", "");
    // The run that is replayed is one in which each wait took a minute.
    workspace.write("timeout.txt", "60000");
    setRunTime(workspace, 13 * 60_000, 2_000);

    Cli.Result result = workspace.holdfast(GENERATE);

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out())
        .contains(
            "Branches kept: 4 of the 4 that ran (100%)",
            "meter.Meter#awaitReading: it waited for a second or more")
        .doesNotContain("ended early");
    assertThat(workspace.testsOnOneLine()).contains("assertEquals(70, meter.scale(7));");
    assertThat(readUntestedMethods(workspace))
        .isEqualTo(Map.of("meter.Meter#awaitReading", "too-slow"));
  }

  @Test
  void countsAllThatAKilledRunReachedAndListsWhatHasNoTest() throws IOException {
    Workspace workspace = compileProgram("halted", root);
    recordProgram(workspace, "rates", "");

    Cli.Result result = workspace.holdfast(GENERATE);

    assertThat(result.status()).as(result.err()).isZero();
    // getZone has two switches; computeVat, roundDown, isLarge and getPrefix take one branch each.
    assertThat(result.out())
        .contains(
            "Branches kept: 6 of the 8 that ran (75%)",
            "Methods that ran and have no test: 3.",
            "rates.Rates#getPrefix: called by rates.Rates#describeThread");
    assertThat(readUntestedMethods(workspace))
        .isEqualTo(
            Map.of(
                "rates.Rates#isLarge",
                "too-large",
                "rates.Rates#describeThread",
                "cannot-build",
                "rates.Rates#getPrefix",
                "cannot-build"));
    assertThat(workspace.testsOnOneLine())
        .contains(
            "assertEquals(1, Rates.getZone(\"b\"));",
            "assertEquals(7, Rates.getPoints(3));",
            "assertEquals(119, Rates.applyVat(100));",
            "assertEquals(15, Rates.roundDown(17));");

    Cli.Result withoutTime = workspace.holdfast(GENERATE + " --budget 1ms --out other");

    assertThat(withoutTime.status()).as(withoutTime.out()).isEqualTo(ExitStatus.INCONCLUSIVE);
    assertThat(withoutTime.out()).contains("Branches kept: 0 of the 8 that ran (0%)");
    assertThat(readUntestedMethods(workspace))
        .containsEntry("rates.Rates#roundDown", "out-of-time");
  }

  @Test
  @Tag("slow")
  void keepsDeepValuesReflectiveStateAndFailedConstructorsAlsoInACopy() throws IOException {
    Workspace original = compileProgram("values", root.resolve("original"));
    original.write("input/depth.txt", "40");
    recordProgram(original, "store", " " + original.root().resolve("input/depth.txt"));

    Cli.Result inPlace = original.holdfast(GENERATE);

    assertThat(inPlace.status()).as(inPlace.err()).isZero();
    assertThat(inPlace.out())
        .contains("(100%)")
        .doesNotContain("did not become tests", "have no test");
    assertThat(original.testsOnOneLine())
        .contains(
            "layers.wrap(40);",
            "assertEquals(40, Layers.measureDepth(",
            "Layers.nestMaps(40);",
            "assertEquals(40, tree.getHeight());",
            "assertEquals(\"{price: 7}\", item.toJson());",
            "assertEquals(7, item.readPrice());",
            "assertEquals(7, item.getPriceOfCopy());",
            "item.reprice(9); assertEquals(9, item.getPrice());",
            "assertEquals(\"3 USD\", Item.formatFee());",
            "(IllegalArgumentException.class, () -> new Shelf(-1));",
            "(NumberFormatException.class, () -> new Shelf(\"many\"));",
            "(ArithmeticException.class, () -> new Shelf(1099511627776L));");

    Map<String, String> expectedFiles = original.filesIn("src/test");
    Workspace copy = new Workspace(Files.createDirectory(root.resolve("copy")));
    Files.move(original.root().resolve(".holdfast"), copy.root().resolve(".holdfast"));
    Files.move(original.root().resolve("classes"), copy.root().resolve("program"));
    Files.move(original.root(), root.resolve("renamed"));

    Cli.Result moved = copy.holdfast(GENERATE + " --class-path program");

    assertThat(moved.out()).isEqualTo(inPlace.out());
    assertThat(copy.filesIn("src/test")).isEqualTo(expectedFiles);
  }

  @Test
  void testsAConstructorThatThrowsBeforeSuperOnJava25() throws IOException {
    Optional<Path> jdk =
        Workspace.otherJdks().filter(home -> Jvm.of(home).feature() >= 25).findFirst();
    assumeTrue(jdk.isPresent(), "HOLDFAST_TEST_JDKS names no JDK 25");
    Workspace workspace = new Workspace(root);
    workspace.write(
        "Age.java",
        """
        package people;
        public class Age {
          private final int years;
          public Age(int years) {
            if (years < 0) throw new IllegalArgumentException("negative");
            if (years > 150) throw new IllegalStateException("implausible");
            this.years = years;
            super();
          }
          public int getYears() { return years; }
        }
        """);
    workspace.write(
        "Main.java",
        """
        public class Main {
          public static void main(String[] arguments) throws Exception {
            new people.Age(3);
            try { new people.Age(-1); } catch (IllegalArgumentException expected) { }
            Thread other = new Thread(() -> new people.Age(200));
            other.start();
            other.join();
          }
        }
        """);
    Path bin = jdk.orElseThrow().resolve("bin");
    ProcessBuilder javac =
        new ProcessBuilder(
            bin.resolve("javac").toString(), "-d", "classes", "Age.java", "Main.java");
    assertThat(Cli.run(javac.directory(root.toFile())).status()).isZero();

    Cli.Result result =
        workspace.holdfast(
            "record --include people --jobs 1 -- " + bin.resolve("java") + " -cp classes Main");

    assertThat(result.err()).contains("Branches kept: 4 of the 4 that ran");
    assertThat(workspace.testsOnOneLine())
        .contains(
            "(IllegalArgumentException.class, () -> new Age(-1));",
            "(IllegalStateException.class, () -> new Age(200));",
            "new Age(0)",
            "new Age(150)");
  }

  private static Workspace compileProgram(String name, Path directory) throws IOException {
    Workspace workspace = new Workspace(directory);
    workspace.compile(
        "classes", new Workspace(Path.of("src/test/resources/recorded-runs", name)).filesIn(""));
    return workspace;
  }

  private static void recordProgram(Workspace workspace, String include, String arguments) {
    Cli.Result result =
        workspace.holdfast(
            "record --no-generate --include "
                + include
                + " -- java -cp classes app.Main"
                + arguments);
    assertThat(result.status()).as(result.err()).isZero();
  }

  /** Appends a progress record, which replaces the earlier ones. */
  private static void setRunTime(Workspace workspace, long millis, long workMillis)
      throws IOException {
    Path scratch = workspace.root().resolve("progress.bin");
    try (RecordingWriter writer = new RecordingWriter(scratch.toFile())) {
      writer.progress(new Counts(), millis, workMillis, true, true);
    }
    byte[] bytes = Files.readAllBytes(scratch);
    Files.write(
        Recording.filesIn(workspace.root().resolve(".holdfast/recordings")).get(0),
        Arrays.copyOfRange(bytes, FILE_HEADER_BYTES, bytes.length),
        StandardOpenOption.APPEND);
  }

  private static Map<String, String> readUntestedMethods(Workspace workspace) throws IOException {
    Map<String, String> reasonsByMethod = new TreeMap<>();
    JsonNode summary =
        new ObjectMapper().readTree(workspace.root().resolve("summary.json").toFile());
    for (JsonNode method : summary.path("untestedMethods")) {
      reasonsByMethod.put(method.path("method").asText(), method.path("reason").asText());
    }
    return reasonsByMethod;
  }
}
