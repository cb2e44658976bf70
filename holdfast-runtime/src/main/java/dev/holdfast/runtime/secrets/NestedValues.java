package dev.holdfast.runtime.secrets;

import java.util.List;

/** Finds the values of a secret's name that YAML or JSON nests below it. */
final class NestedValues {
  private static final int MAX_JSON_LENGTH = 4000;

  private NestedValues() {}

  /** Whether a member with this name holds the value of the object that it is in. */
  static boolean isContentName(String name, Secrecy ofOwner) {
    if (name.equals("value") || name.equals("values")) {
      return true;
    }
    return ofOwner.isPersonal()
        && (name.equals("number")
            || name.equals("digits")
            || name.equals("date")
            || name.equals("text")
            || name.equals("raw")
            || name.equals("formatted")
            || name.startsWith("line"));
  }

  /** Whether the rest of a line is {@code |} or {@code >}, with any indicators and comment. */
  static boolean isBlockScalarHeader(String rest) {
    int end = Chars.endOfRun(rest, 1, "+-");
    char next = Chars.at(rest, Chars.skipBlanks(rest, end));
    return (rest.startsWith("|") || rest.startsWith(">")) && end <= 3 && (next == 0 || next == '#');
  }

  /**
   * Adds the lines below a YAML key: a block scalar's, a list's items, or a plain scalar's.
   *
   * @param lineEnd the end of the key's line
   */
  static void findInYaml(
      String text,
      int lineEnd,
      int keyColumn,
      boolean isBlockScalar,
      Secrecy secrecy,
      List<Assignments.Found> found) {
    for (int start = text.indexOf('\n', lineEnd) + 1;
        start > 0;
        start = text.indexOf('\n', start) + 1) {
      int from = Chars.skipBlanks(text, start);
      int to = Chars.trimEnd(text, from, Chars.until(text, from, "\n"));
      boolean isItem = !isBlockScalar && text.startsWith("- ", from);
      if (from < to && from - start + (isItem ? 1 : 0) <= keyColumn) {
        return;
      }
      if (!isBlockScalar) {
        from = isItem ? Math.min(from + 2, to) : from;
        int colon = (text.substring(from, to) + ' ').indexOf(": ");
        if (colon >= 0 && !isContentName(text.substring(from, from + colon), secrecy)) {
          if (secrecy.isPersonal()) {
            continue;
          }
          return; // A section, such as credentials, whose members have names of their own.
        }
        from = Math.min(to, Chars.skipBlanks(text, colon < 0 ? from : from + colon + 1));
        if (to - from >= 2
            && Chars.isQuote(text.charAt(from))
            && text.charAt(to - 1) == text.charAt(from)) {
          from++;
          to--;
        } else if (Chars.at(text, from) == '#') {
          continue;
        }
      }
      // The armor of a PEM key stays, so that it still parses as one.
      if (!text.startsWith("-----", from)) {
        Assignments.addIfCovered(secrecy, text, from, to, found);
      }
    }
  }

  /** Adds the strings of the array or object that starts at {@code open}. */
  static void findInJson(String text, int open, Secrecy secrecy, List<Assignments.Found> found) {
    int depth = 0;
    int objectDepth = 0;
    String memberName = "";
    for (int i = open; i < Math.min(text.length(), open + MAX_JSON_LENGTH); i++) {
      char c = text.charAt(i);
      depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
      objectDepth += c == '{' ? 1 : c == '}' ? -1 : 0;
      if (depth == 0) {
        return;
      } else if (Chars.isQuote(c)) {
        int close = Assignments.findClosingQuote(text, i);
        if (Chars.at(text, Chars.skipBlanks(text, close + 1)) == ':') {
          memberName = text.substring(i + 1, close);
        } else if (objectDepth == 0 || (objectDepth == 1 && isContentName(memberName, secrecy))) {
          Assignments.addIfCovered(secrecy, text, i + 1, close, found);
        }
        i = close;
      }
    }
  }
}
