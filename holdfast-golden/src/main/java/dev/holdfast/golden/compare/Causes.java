package dev.holdfast.golden.compare;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.List;
import java.util.function.UnaryOperator;

/** Names the differences that editors cause and that a diff does not explain by itself. */
final class Causes {
  private record Cause(String words, UnaryOperator<String> ignore) {}

  private static final List<Cause> CAUSES =
      List.of(
          new Cause("the newline at the end", text -> text.replaceFirst("\n\\z", "")),
          new Cause("blank lines at the end", text -> text.replaceFirst("(?<!\n)\n++\\z", "")),
          new Cause("line ends (CR)", text -> text.replaceAll("\r+\n?", "\n")),
          new Cause(
              "white space at the ends of lines",
              text -> Text.lines(text).stream().map(String::stripTrailing).collect(joining("\n"))),
          new Cause(
              "white space or invisible characters",
              text -> text.replaceAll("[\\s\\p{Z}\\p{Cf}\\x1A]+", "")),
          new Cause(
              "Unicode normalisation", text -> Normalizer.normalize(text, Normalizer.Form.NFC)),
          new Cause(
              "curly and straight quotes",
              text -> text.replaceAll("[‘’]", "'").replaceAll("[“”]", "\"")));

  private Causes() {}

  /** Words to follow "differs", or none. */
  static String of(String expected, String actual, Wildcards wildcards) {
    if (expected.isEmpty()) {
      return " (no text is expected)";
    }
    return CAUSES.stream()
        .filter(
            cause ->
                wildcards.matches(
                    Text.lines(cause.ignore().apply(expected)),
                    Text.lines(cause.ignore().apply(actual))))
        .findFirst()
        .map(cause -> " only in " + cause.words())
        .orElse("");
  }
}
