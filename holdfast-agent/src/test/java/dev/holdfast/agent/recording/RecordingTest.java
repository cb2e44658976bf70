package dev.holdfast.agent.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.runtime.state.Call;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  private static final int FILE_HEAD = 12;

  private final List<Long> recordEnds = new ArrayList<>();
  private Path file;
  private byte[] whole;

  @BeforeEach
  void writeTwoCaptures(@TempDir Path folder) throws IOException {
    file = folder.resolve("run" + Recording.EXTENSION);
    try (RecordingWriter writer = new RecordingWriter(file.toFile())) {
      for (String word : List.of("tea", "rye \ud800")) {
        Call call = new Call("Cart", "add", List.of("java.lang.String"), List.of(word));
        Capture capture = new Capture(call, null);
        capture.outcome = Outcome.threw("java.lang.Error", word);
        writer.capture(capture);
        writer.flush();
        recordEnds.add(Files.size(file));
      }
    }
    whole = Files.readAllBytes(file);
  }

  @Test
  void readsWhatWasWritten() throws IOException {
    Capture second = Recording.read(file).captures().get(1);

    assertThat(second.call.arguments).containsExactly("rye \ud800");
    assertThat(second.outcome.message).isEqualTo("rye \ud800");
  }

  @Test
  void usesEveryWholeRecordWhereverTheRunWasKilled() throws IOException {
    for (int length = FILE_HEAD; length <= whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      int kept = length;

      assertThat(Recording.read(file).captures())
          .hasSize((int) recordEnds.stream().filter(end -> end <= kept).count());
    }
  }

  @Test
  void noticesAnyChangedByte() throws IOException {
    for (int i = 0; i < whole.length; i++) {
      byte[] damaged = whole.clone();
      damaged[i] ^= 0x10;
      Files.write(file, damaged);

      assertThatThrownBy(() -> Recording.read(file))
          .isInstanceOf(Recording.Unreadable.class)
          .hasMessageStartingWith(file.toString());
    }
  }

  @Test
  void mergesTheCoverageRecordsOfAMethod() throws IOException {
    try (RecordingWriter writer = new RecordingWriter(file.toFile())) {
      for (int index : new int[] {0, 2}) {
        MethodCoverage method = new MethodCoverage("Cart", "add", "()V", "ee");
        method.hits.set(index);
        writer.addCoverage(method);
      }
    }

    assertThat(Recording.read(file).getCoverage())
        .extracting(method -> method.getLabel() + method.hits)
        .containsExactly("Cart#add{0, 2}");
  }

  @Test
  void saysWhenAFileIsNewer() throws IOException {
    whole[FILE_HEAD - 1]++;
    Files.write(file, whole);

    assertThatThrownBy(() -> Recording.read(file))
        .hasMessageEndingWith("was written by a newer Holdfast (format 3)");
  }
}
