package sample.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.runtime.Disk;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.runtime.tape.Hub;
import dev.holdfast.runtime.tape.Noting;
import dev.holdfast.runtime.tape.Source;
import dev.holdfast.runtime.tape.TapeAgent;
import java.io.File;
import java.io.FileWriter;
import java.io.Writer;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskTest {
  @TempDir Path tempDir;
  @TempDir Path real;

  @BeforeAll
  static void attach() {
    TapeAgent.ensureInstalled();
  }

  @Test
  void redirectsRelativeAndAbsolutePathsOfBothApis() throws Exception {
    Path precious = Files.writeString(real.resolve("precious.txt"), "real");
    try (Disk disk = Disk.in(tempDir).file("in/a.txt", "A").file(precious.toString(), "fixture")) {
      assertThat(Files.readString(precious)).isEqualTo("fixture");
      assertThat(precious.toFile().delete()).isTrue();
      assertThat(new File("out").mkdir()).isTrue();
      try (Writer writer = new FileWriter("out/b.txt", UTF_8)) {
        writer.write(Files.readString(new File("in/a.txt").getAbsoluteFile().toPath()));
      }
      assertThat(Files.move(Path.of("in/a.txt"), Path.of("../moved.txt")))
          .hasToString("../moved.txt");
      assertThat(disk.read("out/b.txt")).isEqualTo("A");
      assertThat(disk.files()).contains("/moved.txt", "in/", "out/b.txt");
      assertThat(disk.exists(precious.toString())).isFalse();
    }
    assertThat(precious).hasContent("real");
    assertThat(new File("out")).doesNotExist();
  }

  @Test
  void theProgramSeesOnlyItsOwnNames() throws Exception {
    try (Disk disk = Disk.in(tempDir).file("d/b", "").file("d/a", "").folder("d/e");
        Stream<Path> walk = Files.walk(Path.of("d"))) {
      assertThat(walk.filter(Files::isRegularFile).map(Path::toString)).containsOnly("d/a", "d/b");
      assertThat(Stream.of(new File("d").listFiles()).filter(File::isFile).map(File::getPath))
          .containsExactly("d/a", "d/b");
      List<String> visited = new ArrayList<>();
      Files.walkFileTree(
          Path.of("d"),
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              visited.add(file.toString());
              return FileVisitResult.CONTINUE;
            }
          });
      assertThat(visited).containsOnly("d/a", "d/b");
    }
  }

  @Test
  void notesFilesAsTheyWereBeforeTheCall() throws Exception {
    Path log = Files.writeString(real.resolve("log.txt"), "before");
    Noting noting = new Noting(Source.LIVE);
    Hub.use(noting);
    if (Files.exists(log)) {
      Files.writeString(log, "after");
    }
    Files.copy(log, real.resolve("copy.txt"));
    Files.delete(real.resolve("copy.txt"));
    Hub.use(null);
    assertThat(
            noting.since(0).stream()
                .filter(answer -> answer.kind == Kind.FILE)
                .map(answer -> answer.value))
        .containsExactly("before", null);
  }
}
