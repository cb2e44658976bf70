package dev.holdfast.worker.carve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkingDirectoryTest {
  @Test
  void prefersTheRecordedDirectory(@TempDir Path recorded, @TempDir Path project) {
    assertThat(WorkingDirectory.locate(recorded.toString(), project)).isEqualTo(recorded);
  }

  @Test
  void findsTheSameSubdirectoryInACopy(@TempDir Path project) throws IOException {
    Path copy = Files.createDirectories(project.resolve("jobs/nightly"));

    assertThat(WorkingDirectory.locate("/absent/shop/jobs/nightly", project)).isEqualTo(copy);
    assertThat(WorkingDirectory.locate("C:\\absent\\jobs\\nightly", project)).isEqualTo(copy);
  }

  @Test
  void doesNotMistakeAModuleForTheProjectOfTheSameName(@TempDir Path root) throws IOException {
    Files.createDirectories(root.resolve("shop/shop"));

    assertThat(WorkingDirectory.locate("/absent/shop", root.resolve("shop")))
        .isEqualTo(root.resolve("shop"));
  }
}
