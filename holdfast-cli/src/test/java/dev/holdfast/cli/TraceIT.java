package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceIT {
  private static final String TILL =
      """
      package shop;
      class Till {
        static String label(int cents) {
          if (cents < 0) {
            return new String(cents < -9 ? "debt" : "short");
          }
          return cents + "c";
        }
        static int unused() { return 1; }
      }
      """;

  @TempDir Path folder;

  @Test
  void whyNamesTheUsersOwnTestsUntilTheSourceIsSavedAgain() throws IOException {
    Workspace space = new Workspace(folder);
    space.write("main/shop/Till.java", TILL);
    space.write(
        "test/shop/TillTest.java",
        """
        package shop;
        import org.junit.jupiter.api.*;
        class TillTest {
          @Test void owes() { Assertions.assertEquals("debt", Till.label(-50)); }
          @Test void pays() { Assertions.assertEquals("wrong", Till.label(50)); }
        }
        """);

    Cli.Result check = space.holdfast("check --trace --sources main --test-sources test");

    assertThat(check.out()).as(check.err()).contains("1 passed, 1 failed");
    assertThat(space.holdfast("why Till:5").out())
        .contains("Reached, not asserted.", "shop.TillTest#owes")
        .doesNotContain("pays");
    assertThat(space.holdfast("why Till:7").out())
        .contains("shop.TillTest#pays (failed in the last check)")
        .doesNotContain("owes");
    assertThat(space.holdfast("why Till:9").out()).contains("Unreached.");

    space.write("main/shop/Till.java", "\n" + TILL);
    assertThat(space.holdfast("why Till:5").out()).contains("Stale.").doesNotContain("owes");
  }
}
