package dev.holdfast.golden;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class RedactionTest extends WithCases {
  private static final String PRINT_KEY = "echo apiKey=Zq81x771bw; cat {}";

  @Test
  void anExpectedFileHoldsAMarkerThatDetectsAChangedSecret() throws IOException {
    cases("a.txt", "from ann@acme.com\n", "a.txt.expected", "old\n");

    update(golden(PRINT_KEY));

    assertThat(read("a.txt.expected"))
        .matches("apiKey=\\[secret \\p{XDigit}{2}]\nfrom ann@acme.com\n");
    assertAllPass(run(PRINT_KEY), 1);
    assertThat(run(PRINT_KEY.replace("771", "772")).failed()).isTrue();
  }

  @Test
  void linesThatAnExpectedFileAlreadyHasStay() throws IOException {
    cases(
        "a.txt",
        "pwd=tiger\nnew\n",
        "a.txt.expected",
        "apiKey={{/\\w+/}}\nsecret=abcd\npwd=tiger\nold\n");
    String command = PRINT_KEY.replace("; cat", "; echo secret=abcd; cat");

    update(golden(command));

    assertThat(read("a.txt.expected"))
        .isEqualTo("apiKey={{/\\w+/}}\nsecret=abcd\npwd=tiger\nnew\n");
    assertThat(run(command.replace("abcd", "abce")).failed()).isTrue();
  }
}
