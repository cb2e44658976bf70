package dev.holdfast.runtime.secrets;

import java.util.List;

/** Finds the literals of an SQL INSERT whose column has a secret's name. */
final class SqlInserts {
  private static final String INSERT = "insert into ";

  private SqlInserts() {}

  /** Does nothing unless the parenthesis at {@code open} starts the columns of an INSERT. */
  static void findAt(String text, int open, SecretNames names, List<Assignments.Found> found) {
    int tableEnd = Chars.at(text, open - 1) == ' ' ? open - 1 : open;
    int tableStart = Chars.startOfRun(text, tableEnd, "_.`\"");
    if (!text.regionMatches(true, tableStart - INSERT.length(), INSERT, 0, INSERT.length())) {
      return;
    }
    int close = Chars.until(text, open, ")");
    String[] columns = text.substring(open + 1, close).split(",", -1);
    int column = 0;
    int depth = 0;
    for (int i = close + 1; i < text.length() && text.charAt(i) != ';'; i++) {
      char c = text.charAt(i);
      if (c == '\'') {
        int end = Chars.until(text, i + 1, "'");
        while (Chars.at(text, end + 1) == '\'') {
          end = Chars.until(text, end + 2, "'");
        }
        if (depth > 0 && column < columns.length) {
          Assignments.addIfCovered(names.classify(columns[column]), text, i + 1, end, found);
        }
        i = end;
      } else if (c == '(') {
        column = depth++ == 0 ? 0 : column;
      } else if (c == ',' && depth == 1) {
        column++;
      } else if (c == ')' && --depth <= 0 && Chars.at(text, Chars.skipBlanks(text, i + 1)) != ',') {
        return;
      }
    }
  }
}
