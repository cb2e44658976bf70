package dev.holdfast.golden.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.settings.SecretMasker;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private static final Redactor REDACTOR =
      new Redactor(SecretMasker.forDirectory(Path.of("")), () -> "");
  private static final Comparison COMPARISON = new Comparison(text -> text, () -> false, REDACTOR);

  private static Optional<Difference> compare(String expected, String actual) {
    return COMPARISON.compare("expected", expected.getBytes(UTF_8), actual.getBytes(UTF_8));
  }

  private static String updated(String expected, String actual) {
    return new String(compare(expected, actual).orElseThrow().replacement(), UTF_8);
  }

  @Test
  void wildcardsMatchWithinAndAcrossLines() {
    String expected = "took {{*}} ms\nid {{/[0-9a-f]{2}/}}\n{{...}}\nend\n";
    assertThat(compare(expected, "took 12 ms\nid 0f\nend\nmore\nend\n")).isEmpty();
    assertThat(compare(expected, "took 12 ms\nid 0f\nend\n")).isEmpty();
    assertThat(compare(expected, "took 1\n2 ms\nid 0f\nend\n")).isPresent();
    assertThat(compare(expected, "took 12 ms\nid xy\nend\n")).isPresent();
  }

  @Test
  void anUpdateKeepsWildcardsEvenOnChangedLines() {
    assertThat(updated("at {{*}}\nold\n{{...}}\nend\n", "at noon\nnew\n1\n2\nend\n"))
        .isEqualTo("at {{*}}\nnew\n{{...}}\nend\n");
    assertThat(updated("3 files in {{*}} ms\r\n", "added\n4 files in 1.5 ms\n"))
        .isEqualTo("added\r\n4 files in {{*}} ms\r\n");
  }

  @Test
  void aWindowsCheckoutPassesButNewCarriageReturnsDoNot() {
    assertThat(compare("\uFEFFa\r\nb\r\n", "a\nb\n")).isEmpty();
    assertThat(
            new Comparison(text -> text, () -> true, REDACTOR)
                .compare("e", "a\n".getBytes(UTF_8), "a\r\n".getBytes(UTF_8)))
        .isEmpty();
    assertThat(compare("a\n", "a\r\n").orElseThrow().cause()).contains("line ends");
    assertThat(compare("\0\r\n", "\0\n")).isPresent();
  }

  @Test
  void theDiffShowsWhiteSpaceAndNamesItAsTheCause() {
    Difference difference = compare("a b\n", "\ta\u00a0b ").orElseThrow();
    assertThat(difference.diff()).endsWith("-a b\n+→a<U+00A0>b·\n\\ No newline at end of file");
    assertThat(difference.cause()).contains("white space");
    assertThat(compare("a", "a\n").orElseThrow().cause()).contains("newline at the end");
  }

  @Test
  void aHugeDifferenceGivesAShortDiff() {
    Function<String, String> lines =
        word -> IntStream.range(0, 50_000).mapToObj(i -> word + i).collect(joining("\n"));
    assertThat(compare(lines.apply("a"), lines.apply("b")).orElseThrow().diff().lines())
        .hasSize(201);
  }

  @Test
  void aDifferenceFarAlongALineIsShown() {
    String start = "x".repeat(9000);
    assertThat(compare(start + "old\n", start + "new\n").orElseThrow().diff())
        .contains("xold", "xnew")
        .hasSizeLessThan(1500);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "a",
            "b",
            " ",
            "\n",
            "\n",
            "\r\n",
            "\r",
            "{",
            "{{*}}",
            "{{...}}",
            "{{/a+/}}",
            "é",
            "\uFEFF",
            "\0")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 3000)
  void whatAnUpdateWritesPasses(@ForAll("texts") String expected, @ForAll("texts") String actual) {
    byte[] output = actual.getBytes(UTF_8);
    assertThat(COMPARISON.compare("new", COMPARISON.asExpected(output), output)).isEmpty();
    compare(expected, actual)
        .ifPresent(
            difference ->
                assertThat(COMPARISON.compare("merged", difference.replacement(), output))
                    .isEmpty());
  }
}
