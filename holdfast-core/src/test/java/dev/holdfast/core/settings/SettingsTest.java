package dev.holdfast.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  enum Pace {
    VERY_SLOW,
    FAST
  }

  record Walk(List<String> avoid, Integer maxSteps, Duration budget, Pace pace, Path out) {}

  @TempDir Path folder;

  private Settings settings(String text) throws IOException {
    Files.writeString(folder.resolve("holdfast.toml"), text);
    return Settings.find(Files.createDirectories(folder.resolve("deep/below")));
  }

  @Test
  void everythingIsAbsentWithoutAFile() {
    assertThat(Settings.find(folder).section("walk", Walk.class))
        .isEqualTo(new Walk(List.of(), null, null, null, null));
  }

  @Test
  void readsAFileSavedOnWindowsFromAFolderAbove() throws IOException {
    Settings settings =
        settings(
            """
            \uFEFFinclude = 'a.b'

            [walk]
            avoid = ['x']
            max-steps = 3
            budget = '1.5m'
            pace = 'very-slow'
            out = 'o'
            """
                .replace("\n", "\r\n"));

    assertThat(settings.record().include()).containsExactly("a.b");
    assertThat(settings.section("walk", Walk.class))
        .isEqualTo(
            new Walk(List.of("x"), 3, Duration.ofSeconds(90), Pace.VERY_SLOW, folder.resolve("o")));
  }

  @Test
  void aMethodsTableOverridesTheTopLevelAndOptionsOverrideIncludes() throws IOException {
    Settings settings =
        settings(
            """
            include = ["a"]
            max-tests = 3
            ignore-fields = ["id"]
            [method."b.Cart#add"]
            exceptions = []
            max-tests = 1
            """);

    Rules rules = settings.rules(List.of("b"), List.of());

    assertThat(rules.includes()).containsExactly("b");
    assertThat(rules.forMethod("b.Cart", "add"))
        .extracting("maxTests", "exceptions", "ignoreFields")
        .containsExactly(1, List.of(), List.of("id"));
    assertThat(rules.forMethod("b.Cart", "size").pins(Error.class)).isTrue();
    assertThat(rules.forMethod("b.Cart", "size").maxTests).isEqualTo(3);
  }

  @Test
  void aBadPatternIsNamedWithItsLine() throws IOException {
    Settings settings = settings("logs = true\nexclude = ['a', 'b/c']\n");

    assertThatThrownBy(() -> settings.rules(List.of(), List.of()))
        .hasMessageContainingAll("line 2", "'b/c' is not a package");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ;inclde = [;'a',;];out = 'x'         | 2 | Did you mean "include"?
          include = 'a';[wlak]                 | 2 | Did you mean "walk"?
          [walk];;max_steps = 1                | 3 | Did you mean "max-steps"?
          [walk];max-steps = '1';pace = 'fast' | 2 | a whole number
          [walk];max-steps = ''                | 2 | a whole number
          [walk];pace = 'quick'                | 2 | one of "very-slow", "fast"
          [walk];budget = 30                   | 2 | such as "30s"
          [walk];avoid = ['a', 1]              | 2 | text in quotes
          out = 'a';include = a.b;exclude = [] | 2 | not valid TOML
          out = 'a';;out = 'b'                 | 3 | not valid TOML
          """)
  void aMistakeIsNamedWithItsLine(String lines, int line, String advice) {
    assertThatThrownBy(() -> settings(lines.replace(';', '\n')).section("walk", Walk.class))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("holdfast.toml, line " + line + ":", advice);
  }
}
