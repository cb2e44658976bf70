package dev.holdfast.check.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.project.TestRun.ClassOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassOrderingTest {
  @Test
  void listsClassFilesAsEachBuildToolDoes(@TempDir Path directory) throws IOException {
    List<Path> gradleOrder =
        Stream.of("a/Y", "a/Z", "a/c", "a/b/X", "b/A").map(directory::resolve).toList();
    for (Path file : gradleOrder) {
      Files.createDirectories(file.getParent());
      Files.createFile(file);
    }

    assertThat(ClassOrdering.listFiles(directory, ClassOrder.FILES_FIRST)).isEqualTo(gradleOrder);
    try (Stream<Path> files = Files.walk(directory)) {
      assertThat(ClassOrdering.listFiles(directory, ClassOrder.FILE_SYSTEM))
          .isEqualTo(files.filter(Files::isRegularFile).toList());
    }
  }
}
