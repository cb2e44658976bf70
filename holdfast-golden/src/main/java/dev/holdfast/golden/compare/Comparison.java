package dev.holdfast.golden.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** Compares one case's output with its expected content. */
public final class Comparison {
  private static final String CRLF = "\r\n";
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final UnaryOperator<String> filters;
  private final BooleanSupplier inputHasCrlf;
  private final Redactor redactor;
  private final Wildcards wildcards = new Wildcards();

  /** A program may echo the line ends of its input, so those of a checkout matter there too. */
  public Comparison(
      UnaryOperator<String> filters, BooleanSupplier inputHasCrlf, Redactor redactor) {
    this.redactor = redactor;
    this.filters = filters;
    this.inputHasCrlf = inputHasCrlf;
  }

  /**
   * Empty if the output meets the expectation.
   *
   * @throws PatternSyntaxException if a wildcard holds a bad regular expression
   */
  public Optional<Difference> compare(String name, byte[] expectedBytes, byte[] actualBytes) {
    if (Arrays.equals(expectedBytes, actualBytes)) {
      return Optional.empty();
    }
    Text expected = Text.of(expectedBytes);
    Text actual = Text.of(actualBytes);
    if (expected.isBinary() || actual.isBinary()) {
      String cause =
          actual.isBinary()
              ? ""
              : ", which holds NUL bytes; if it was saved as UTF-16, save it as UTF-8";
      byte[] replacement = asExpected(actualBytes);
      if (Arrays.equals(expectedBytes, replacement)) {
        return Optional.empty();
      }
      return Optional.of(
          new Difference(
              cause,
              Diffs.binary(name, expectedBytes, actual.isBinary() ? replacement : actualBytes),
              replacement));
    }
    return compareText(name, expected, actual);
  }

  /** The content for a new expected file. */
  public byte[] asExpected(byte[] output) {
    Text text = Text.of(output);
    if (text.isBinary()) {
      return redactor.redact(text.chars()).getBytes(text.charset());
    }
    return Text.lines(redactor.redact(filters.apply(text.chars()))).stream()
        .map(Wildcards::escape)
        .collect(joining("\n"))
        .getBytes(text.charset());
  }

  private Optional<Difference> compareText(String name, Text expected, Text actual) {
    String wanted = expected.chars().replace(CRLF, "\n");
    if (wanted.startsWith(BYTE_ORDER_MARK) && !actual.chars().startsWith(BYTE_ORDER_MARK)) {
      wanted = wanted.substring(1);
    }
    boolean fileHasCrlf = expected.chars().contains(CRLF);
    boolean forgiveCrlf =
        actual.chars().contains(CRLF) && (fileHasCrlf || inputHasCrlf.getAsBoolean());
    String got = filters.apply(forgiveCrlf ? actual.chars().replace(CRLF, "\n") : actual.chars());
    List<String> wantedLines = Text.lines(wanted);
    List<String> gotLines = Text.lines(got);
    boolean sameEncoding = expected.charset().equals(actual.charset()) || expected.isAscii();
    if (sameEncoding
        && (wildcards.matches(wantedLines, gotLines) || filters.apply(wanted).equals(got))) {
      return Optional.empty();
    }
    gotLines = redactUnmatchedLines(wantedLines, got);
    if (sameEncoding && wildcards.matches(wantedLines, gotLines)) {
      return Optional.empty();
    }
    List<String> merged = new Merge(wildcards).lines(wantedLines, gotLines);
    String cause =
        sameEncoding || (actual.isAscii() && expected.charset().equals(UTF_8))
            ? Causes.of(wanted, String.join("\n", gotLines), wildcards)
            : expected.charset().equals(UTF_8)
                ? "; the program's text is not UTF-8"
                : ", which is not UTF-8 text";
    byte[] replacement = String.join(fileHasCrlf ? CRLF : "\n", merged).getBytes(actual.charset());
    return Optional.of(
        new Difference(cause, Diffs.unified(name, wantedLines, merged), replacement));
  }

  /** A line that the expected file already has, literally or by a wildcard, needs no marker. */
  private List<String> redactUnmatchedLines(List<String> expectedLines, String output) {
    List<String> lines = new ArrayList<>(Text.lines(output));
    List<String> redactedLines = Text.lines(redactor.redact(output));
    Set<String> literalLines = new HashSet<>(expectedLines);
    List<String> wildcardLines = expectedLines.stream().filter(Wildcards::occurIn).toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (!line.equals(redactedLines.get(i))
          && !literalLines.contains(line)
          && wildcardLines.stream().noneMatch(pattern -> wildcards.lineMatches(pattern, line))) {
        lines.set(i, redactedLines.get(i));
      }
    }
    return lines;
  }
}
