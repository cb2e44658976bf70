package dev.holdfast.core.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectFilesTest {
  @TempDir Path folder;

  @Test
  void aModuleBelongsToThePomThatListsItAndToNoOther() throws IOException {
    write("pom.xml", "<module> libs/cart </module><!-- <module>example</module> -->");
    write("libs/cart/pom.xml", "");
    write("libs/cart/src/Cart.java", "");
    write("example/pom.xml", "");

    assertThat(rootFrom("libs/cart/src")).isEqualTo(folder.toRealPath());
    assertThat(rootFrom("example")).isEqualTo(folder.resolve("example").toRealPath());
  }

  @Test
  void patternsAreAnts() {
    PathPatterns patterns =
        new PathPatterns(List.of("**/*Test", "%regex[.*Spec\\.class]"), List.of("slow/", "**/*$*"));

    assertThat(List.of("CartTest", "a/b/CartTest", "a/CartSpec")).allMatch(patterns);
    assertThat(List.of("CartTests", "slow/a/CartTest", "a/Cart$InnerTest")).noneMatch(patterns);
  }

  private Path rootFrom(String place) throws IOException {
    return ProjectReader.find(folder.resolve(place), List.of()).orElseThrow().root();
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text);
  }
}
