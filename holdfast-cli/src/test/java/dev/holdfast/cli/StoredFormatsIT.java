package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.holdfast.agent.recording.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that an earlier Holdfast wrote on another machine still serve. */
class StoredFormatsIT {
  private static final Path STORED = Path.of("src/test/resources/stored/1");

  @TempDir Path folder;
  private Workspace space;
  private Path classes;

  @BeforeEach
  void compileTheProgram() throws IOException {
    space = new Workspace(folder);
    Map<String, String> sources = new Workspace(STORED).filesIn("program");
    classes = space.compile("classes", sources, "-encoding", "UTF-8");
  }

  @Test
  void recordingOpensWhole() throws IOException {
    Recording recording = Recording.read(STORED.resolve("till.hfr"));

    assertThat(recording.isFinished()).isTrue();
    assertThat(recording.launch().mainClass).isEqualTo("Main");
    assertThat(recording.launch().arguments).containsExactly("DE");
    assertThat(recording.launch().classPath).containsExactly("/elsewhere/till/classes");
    assertThat(recording.rules().includes()).containsExactly("till");
    assertThat(recording.includedClasses()).containsExactly("till.Rates", "till.Till");
    assertThat(recording.mainAnswers()).hasSize(1);
    assertThat(recording.captures())
        .extracting(capture -> capture.call.name)
        .containsExactly("<init>", "scan", "scan", "total", "receipt");
    assertThat(recording.captures().get(2).outcome.message).isEqualTo("No price: -1");
    assertThat(recording.captures().get(3).interactions)
        .extracting(each -> each.call.name, each -> each.outcome.value)
        .containsExactly(tuple("percentFor", 19));
  }

  @Test
  void recordingGivesTests() throws IOException {
    Path recordings = Files.createDirectories(folder.resolve(".holdfast/recordings"));
    Files.copy(STORED.resolve("till.hfr"), recordings.resolve("till.hfr"));

    Cli.Result result = space.holdfast("generate --class-path classes --java " + Workspace.JDK);

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out())
        .contains("that the replay reached (", "A recording of format 1 does not store what ran");
    assertThat(space.filesIn("src/test/java").get("till/TillTest.java"))
        .contains("785", "No price: -1", "2027-01-04T14:19:00.967Z");
  }

  @Test
  void writtenTestsPassOnTodaysRuntime() throws IOException {
    space.write(
        "src/test/java/till/TillTest.java", Files.readString(STORED.resolve("TillTest.java")));

    List<String> verdicts =
        WrittenTests.compile(space, "till", classes.toString())
            .run(Workspace.JDK, classes.toString());

    assertThat(verdicts).hasSize(3).allMatch(line -> line.startsWith("SUCCESSFUL"));
  }

  @Test
  void crashReplays() throws IOException {
    String crash = Files.readString(STORED.resolve("crash.json"));
    space.write("crash.json", crash.replace("/elsewhere/jdk", Workspace.JDK.toString()));

    Cli.Result result = space.holdfast("replay crash.json");

    assertThat(result.out()).as(result.err()).contains("It still happens");
    assertThat(result.status()).isEqualTo(1);
  }
}
