package dev.holdfast.golden.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.github.difflib.UnifiedDiffUtils;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Shows people a difference, at a length that they can read. */
public final class Diffs {
  private static final int CONTEXT_LINES = 3;
  private static final int MAX_LINES = 200;
  private static final int MAX_COLUMNS = 500;
  private static final int HEX_BYTES = 16;
  private static final String NO_NEWLINE = "\n\\ No newline at end of file";

  /** All white space but a single space between words. */
  private static final Pattern HARD_TO_SEE =
      Pattern.compile("(?m)^ +| +$| {2,}|[\\t\\r\\p{Cf}\\p{Z}&&[^ ]]");

  private Diffs() {}

  static String unified(String name, List<String> expected, List<String> actual) {
    List<String> from = markMissingNewline(expected);
    List<String> to = markMissingNewline(actual);
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            name, "actual", from, Patches.between(from, to, String::equals), CONTEXT_LINES);
    List<String> shown = new ArrayList<>(diff.subList(0, Math.min(diff.size(), MAX_LINES)));
    for (int i = 2; i < shown.size(); i++) {
      String line = shorten(shown.get(i));
      shown.set(
          i,
          line.startsWith("-") || line.startsWith("+")
              ? line.charAt(0) + visible(line.substring(1))
              : line);
    }
    return String.join("\n", shown) + omitted(diff.size()) + beyondTheMargin(from, to);
  }

  static String binary(String name, byte[] expected, byte[] actual) {
    int offset = Arrays.mismatch(expected, actual);
    return "--- %s (%d bytes)\n+++ actual (%d bytes)\n@@ from byte %d @@\n-%s\n+%s"
        .formatted(
            name,
            expected.length,
            actual.length,
            offset,
            hex(expected, offset),
            hex(actual, offset));
  }

  /** The start of some output, under a heading; empty if there was none. */
  public static String excerpt(String heading, byte[] output) {
    List<String> lines =
        new String(output, 0, Math.min(output.length, 10 * MAX_COLUMNS), UTF_8)
            .lines()
            .limit(20)
            .toList();
    return lines.isEmpty()
        ? ""
        : lines.stream().map(Diffs::shorten).collect(joining("\n  ", heading + ":\n  ", ""));
  }

  private static List<String> markMissingNewline(List<String> lines) {
    List<String> marked = new ArrayList<>(lines);
    String last = marked.remove(marked.size() - 1);
    if (!last.isEmpty()) {
      marked.add(last + NO_NEWLINE);
    }
    return marked;
  }

  private static String visible(String line) {
    return HARD_TO_SEE
        .matcher(line)
        .replaceAll(
            space ->
                switch (space.group().charAt(0)) {
                  case ' ' -> "·".repeat(space.group().length());
                  case '\t' -> "→";
                  case '\r' -> "␍";
                  default -> "<U+%04X>".formatted(space.group().codePointAt(0));
                });
  }

  private static String shorten(String line) {
    return line.length() <= MAX_COLUMNS
        ? line
        : line.substring(0, MAX_COLUMNS) + "… (" + line.length() + " characters)";
  }

  /** The place of the first difference, if its line was cut short before it. */
  private static String beyondTheMargin(List<String> from, List<String> to) {
    int line = Arrays.mismatch(from.toArray(), to.toArray());
    if (line < 0 || line >= Math.min(from.size(), to.size())) {
      return "";
    }
    int column = Arrays.mismatch(from.get(line).toCharArray(), to.get(line).toCharArray());
    if (column < MAX_COLUMNS - 1) {
      return "";
    }
    int start = column - MAX_COLUMNS / 10;
    return "\n@@ line %d, from column %d @@\n-%s\n+%s"
        .formatted(
            line + 1,
            start + 1,
            visible(shorten(from.get(line).substring(start))),
            visible(shorten(to.get(line).substring(start))));
  }

  private static String omitted(int lines) {
    return lines <= MAX_LINES ? "" : "\n… and " + (lines - MAX_LINES) + " more lines";
  }

  private static String hex(byte[] bytes, int from) {
    return HexFormat.ofDelimiter(" ")
        .formatHex(bytes, from, Math.min(bytes.length, from + HEX_BYTES));
  }
}
