package dev.holdfast.core.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class LineWrapperTest {
  private static String wrap(String statement) {
    return String.join("\n", LineWrapper.wrap(0, "", statement, ";")) + "\n";
  }

  @Test
  void breaksTextAfterItsLineEnds() {
    String row = "x".repeat(70);

    assertThat(wrap("assertEquals(\"" + row + "\\n" + row + "\", printer.print(order))"))
        .isEqualTo(
            """
            assertEquals(
                "%s\\n"
                    + "%s",
                printer.print(order));
            """
                .formatted(row, row));
  }

  @Test
  void givesEachOperandOfALongConjunctionALine() {
    String operand = "sent.getNote().equals(\"" + "z".repeat(40) + "\")";

    assertThat(wrap("argThat(sent -> " + operand + " && " + operand + ")"))
        .isEqualTo("argThat(\n    sent -> " + operand + "\n        && " + operand + ");\n");
  }

  @Test
  void givesEachCallOfALongChainALine() {
    String call = ".with(\"" + "y".repeat(40) + "\")";

    assertThat(wrap("Map<K, V> map = Maps.<K, V>builder()" + call.repeat(3)))
        .isEqualTo("Map<K, V> map = Maps.<K, V>builder()" + ("\n    " + call).repeat(3) + ";\n");
  }

  @Test
  void fillsLinesWithShortElements() {
    assertThat(wrap("int[] counts = {" + "100, ".repeat(45) + "7}").lines()).hasSize(3);
  }

  @Property(tries = 200, seed = "1")
  void changesNothingButTheLayout(@ForAll("expressions") String expression) {
    List<String> lines = LineWrapper.wrap(4, "", "Object value = " + expression, ";");

    String rejoined = String.join("\n", lines).replaceAll("\"\n +\\+ \"", "");
    assertThat(rejoined.replaceAll(",\n +", ", ").replaceAll("=\n +", "= ").replaceAll("\n +", ""))
        .isEqualTo("    Object value = " + expression + ";");
    assertThat(lines).noneMatch(line -> JavaText.of(line + "\n").mask().endsWith("_"));
  }

  @Provide
  Arbitrary<String> expressions() {
    Arbitrary<String> literal =
        Arbitraries.of("word ", "\\\"", "\\\\", "\\n", "\\u00e9", "(", ", ", "}", "//", " = ")
            .list()
            .ofMaxSize(80)
            .map(pieces -> '"' + String.join("", pieces) + '"');
    return Arbitraries.recursive(
        () -> Arbitraries.oneOf(literal, Arbitraries.of("1", "'('", "'\\''", "new Pair<A, B>()")),
        inner ->
            inner
                .list()
                .ofMaxSize(3)
                .flatMap(
                    parts ->
                        Arbitraries.of("f(%s)", "new Object[] {%s}", "a.b().c(%s).d()")
                            .map(form -> form.formatted(String.join(", ", parts)))),
        0,
        3);
  }
}
