package dev.holdfast.runtime.secrets;

import java.util.ArrayList;
import java.util.List;

/** Finds the cells of delimited text whose column header is a secret's name. */
final class CsvColumns {
  private static final String DELIMITERS = ",;\t|";
  private static final int MAX_HEADER_LENGTH = 4000;
  private static final int MAX_NAME_LENGTH = 40;
  private static final int MAX_TITLE_LINES = 6;
  private static final String LINE_ENDS = "\r\n";

  private final String text;
  private final char delimiter;
  private int index;

  private CsvColumns(String text, char delimiter, int index) {
    this.text = text;
    this.delimiter = delimiter;
    this.index = index;
  }

  static void findIn(String text, SecretNames names, List<Assignments.Found> found) {
    // A byte array shows the byte order mark of UTF-8 as three characters.
    int start = text.startsWith("\uFEFF") ? 1 : text.startsWith("\u00EF\u00BB\u00BF") ? 3 : 0;
    for (int titleCount = 0; titleCount <= MAX_TITLE_LINES; ) {
      int end = Chars.until(text, start, LINE_ENDS);
      if (end == text.length() || end - start > MAX_HEADER_LENGTH) {
        return;
      }
      if (end > start && text.charAt(start) != '#') {
        String header = text.substring(start, end);
        CsvColumns table = new CsvColumns(text, findDelimiter(header), start);
        if (Chars.until(header, 0, "=:{<") == header.length()
            && table.findCells(names, titleCount > 0, found)) {
          return;
        }
        titleCount++;
      }
      start = end + 1;
    }
  }

  /** The most frequent one, since a column's name may contain another. */
  private static char findDelimiter(String header) {
    char best = ',';
    int bestCount = 0;
    for (int index = 0; index < DELIMITERS.length(); index++) {
      char candidate = DELIMITERS.charAt(index);
      int count = 0;
      for (int i = header.indexOf(candidate); i >= 0; i = header.indexOf(candidate, i + 1)) {
        count++;
      }
      if (count > bestCount) {
        best = candidate;
        bestCount = count;
      }
    }
    return best;
  }

  /** Returns false if the first row is no header with a secret's name. */
  private boolean findCells(
      SecretNames names, boolean followsTitle, List<Assignments.Found> found) {
    List<int[]> header = readRow();
    Secrecy[] columns = new Secrecy[header.size()];
    boolean hasSecretColumn = false;
    for (int i = 0; i < columns.length; i++) {
      String name = text.substring(header.get(i)[0], header.get(i)[1]);
      // As in "Date of birth (dd/mm/yyyy)".
      columns[i] = names.classify(name.substring(0, Chars.until(name, 0, "([")));
      // With a single column, only the form of the values tells a table from a prompt or a list.
      if (columns.length == 1 && (columns[i] == Secrecy.SECRET || columns[i] == Secrecy.STREET)) {
        return false;
      }
      // Below the first line, source code or a row of data could pass for a header.
      if (followsTitle && (columns.length == 1 || !isColumnName(name))) {
        return false;
      }
      hasSecretColumn |= columns[i] != Secrecy.NONE;
    }
    while (hasSecretColumn && index < text.length()) {
      List<int[]> row = readRow();
      if (followsTitle && row.size() != columns.length) {
        continue;
      }
      for (int i = 0;
          i < row.size() && i < columns.length && (row.size() > 1 || columns.length == 1);
          i++) {
        Assignments.addIfCovered(columns[i], text, row.get(i)[0], row.get(i)[1], found);
      }
    }
    return hasSecretColumn;
  }

  private static boolean isColumnName(String cell) {
    return cell.isEmpty()
        || (cell.length() <= MAX_NAME_LENGTH
            && Character.isLetter(cell.charAt(0))
            && (cell.indexOf('(') < 0) == (cell.indexOf(')') < 0)
            && Chars.until(cell, 0, ";\"") == cell.length());
  }

  /** The start and end of each cell, without its quotes and surrounding blanks. */
  private List<int[]> readRow() {
    List<int[]> cells = new ArrayList<>();
    String cellEnds = delimiter + LINE_ENDS;
    do {
      while (Chars.at(text, index) == ' ') {
        index++;
      }
      int start = index;
      if (Chars.at(text, start) == '"') {
        int quote = Chars.until(text, start + 1, "\"");
        while (Chars.at(text, quote + 1) == '"') {
          quote = Chars.until(text, quote + 2, "\"");
        }
        cells.add(new int[] {start + 1, quote});
        index = Chars.until(text, quote, cellEnds);
      } else {
        index = Chars.until(text, start, cellEnds);
        cells.add(new int[] {start, Chars.trimEnd(text, start, index)});
      }
    } while (Chars.at(text, index++) == delimiter);
    index += text.startsWith("\r\n", index - 1) ? 1 : 0;
    return cells;
  }
}
