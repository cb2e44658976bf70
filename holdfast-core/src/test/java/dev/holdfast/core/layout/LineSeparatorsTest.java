package dev.holdfast.core.layout;

import static dev.holdfast.core.Drafts.test;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class LineSeparatorsTest {
  private static Optional<String> convert(int failedIndex, String... statements) {
    return LineSeparators.convertTexts(test("format", statements), failedIndex)
        .map(test -> Imports.plain(test.text()).replace("System.lineSeparator()", "EOL"));
  }

  @Test
  void convertsTheFailedAssertionAndLaterOnesOnly() {
    assertThat(
            convert(
                1,
                "!?assertEquals(\"a\\n\", one())",
                "?assertEquals(\"b\\n\", two())",
                "?assertEquals(\"c\\n\", console.out())",
                "?`org.mockito.Mockito#verify`(mailer).send(\"d\\n\")"))
        .contains(
            """
            assertEquals("a\\n", one())
            assertEquals("b\\n", two().replace(EOL, "\\n"))
            assertEquals("c\\n", console.out())
            verify(mailer).send("d\\n".replace("\\n", EOL))\
            """);
  }

  @Test
  void convertsTheExpectedTextOfAFileWithWindowsLineEnds() {
    assertThat(convert(0, "?assertEquals(\"a\\r\\n\", disk.read(\"a.csv\"))"))
        .contains("assertEquals(\"a\\r\\n\".replace(EOL, \"\\n\"), disk.read(\"a.csv\"))");
  }

  @Test
  void anEscapedBackslashIsNoLineEnd() {
    assertThat(convert(0, "!?assertEquals(\"C:\\\\new\", path())")).isEmpty();
  }
}
