package dev.holdfast.check.accept;

import java.util.Comparator;
import java.util.List;

/** New text for the characters from start up to end. */
record Edit(int start, int end, String text) {
  /** The edits must not overlap. Insertions at one place keep their order. */
  static String apply(String original, List<Edit> edits) {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (Edit edit :
        edits.stream()
            .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
            .toList()) {
      result.append(original, done, edit.start).append(edit.text);
      done = edit.end;
    }
    return result.append(original, done, original.length()).toString();
  }

  /** Removes the range, and its lines too if nothing else is on them. */
  static Edit removal(String text, int start, int end) {
    int lineStart = text.lastIndexOf('\n', start - 1) + 1;
    int lineEnd = text.indexOf('\n', end) + 1;
    boolean alone =
        lineEnd > 0
            && text.substring(lineStart, start).isBlank()
            && text.substring(end, lineEnd).isBlank();
    return alone ? new Edit(lineStart, lineEnd, "") : new Edit(start, end, "");
  }

  static String lineEnding(String text) {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }
}
