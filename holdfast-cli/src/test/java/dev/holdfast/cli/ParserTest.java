package dev.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.project.FileSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ParserTest {
  private static final Path SEEDS = Path.of("src/test/resources/seeds");
  private static final int CHANGES = 300;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void takesOrRefusesEveryChangedSeed(Parser parser) throws IOException {
    Random random = new Random(1);
    Set<Boolean> answers = new HashSet<>();
    for (Path file : FileSet.of(SEEDS.resolve(parser.name().toLowerCase(Locale.ROOT))).files()) {
      byte[] seed = Files.readAllBytes(file);
      assertThat(parser.takes(seed, folder))
          .as(file.toString())
          .isNotEqualTo(file.getFileName().toString().startsWith("bad-"));
      for (int i = 0; i < CHANGES; i++) {
        byte[] changed = seed.clone();
        int length = 1 + random.nextInt(Math.min(6, seed.length));
        int starts = seed.length - length + 1;
        System.arraycopy(seed, random.nextInt(starts), changed, random.nextInt(starts), length);
        answers.add(parser.takes(changed, folder));
      }
    }
    assertThat(answers).containsExactlyInAnyOrder(true, false);
  }

  static Stream<Arguments> pastTheLimits() {
    return Stream.of(
        arguments(Parser.SETTINGS, "#".repeat(300_000), "larger than 256 KB"),
        arguments(Parser.SETTINGS, "a" + ".a".repeat(50_000) + " = 1", "nesting depth"),
        arguments(Parser.SETTINGS, "a" + ".a".repeat(990) + " = 1", "no setting"),
        arguments(Parser.SETTINGS, "a = " + "[".repeat(50_000), "not valid TOML"),
        arguments(Parser.SETTINGS, "inclde = 1\n" + "#\n".repeat(100_000), "line 1:"),
        arguments(Parser.REPLAY, " ".repeat(17 << 20), "larger than 16 MB"),
        arguments(Parser.REPLAY, "[".repeat(50_000), "nesting depth"),
        arguments(Parser.STATE, "holdfast-state 1\n@1 array [I (0*2000000000)\nend", "too long"));
  }

  @ParameterizedTest(name = "{0}: {2}")
  @MethodSource
  void pastTheLimits(Parser parser, String input, String words) {
    assertThatThrownBy(() -> parser.read(input.getBytes(UTF_8), folder))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(words);
  }
}
