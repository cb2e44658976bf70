package dev.holdfast.runtime.secrets;

/** Classes of ASCII characters, and runs of them. */
final class Chars {
  private Chars() {}

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isUpper(char c) {
    return c >= 'A' && c <= 'Z';
  }

  static boolean isLetter(char c) {
    return isUpper(c) || (c >= 'a' && c <= 'z');
  }

  static boolean isAlphanumeric(char c) {
    return isLetter(c) || isDigit(c);
  }

  static boolean isTokenPart(char c) {
    return isAlphanumeric(c) || "-_.+/=~".indexOf(c) >= 0;
  }

  /** The character, or 0 outside the text. */
  static char at(String text, int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : 0;
  }

  /** The end of the run of letters, digits and {@code others} that starts at {@code from}. */
  static int endOfRun(String text, int from, String others) {
    int end = from;
    while (end < text.length()
        && (isAlphanumeric(text.charAt(end)) || others.indexOf(text.charAt(end)) >= 0)) {
      end++;
    }
    return end;
  }

  /** The start of such a run that ends before {@code to}. */
  static int startOfRun(String text, int to, String others) {
    int start = to;
    while (start > 0
        && (isAlphanumeric(text.charAt(start - 1))
            || others.indexOf(text.charAt(start - 1)) >= 0)) {
      start--;
    }
    return start;
  }

  /** The first index from {@code from} that holds one of {@code stops}, or else the length. */
  static int until(String text, int from, String stops) {
    int end = from;
    while (end < text.length() && stops.indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return end;
  }

  static boolean isQuote(char c) {
    return c == '"' || c == '\'';
  }

  /** The index after the last character from {@code start} up to {@code end} that is no blank. */
  static int trimEnd(String text, int start, int end) {
    int trimmed = end;
    while (trimmed > start && text.charAt(trimmed - 1) <= ' ') {
      trimmed--;
    }
    return trimmed;
  }

  /** Counts the letters of any script. */
  static int countLetters(String text) {
    int count = 0;
    for (int i = 0; i < text.length(); i++) {
      count += Character.isLetter(text.charAt(i)) ? 1 : 0;
    }
    return count;
  }

  static String digitsOf(String text) {
    StringBuilder digits = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (isDigit(text.charAt(i))) {
        digits.append(text.charAt(i));
      }
    }
    return digits.toString();
  }

  static String compact(String grouped) {
    StringBuilder compact = new StringBuilder();
    for (int i = 0; i < grouped.length(); i++) {
      if (isAlphanumeric(grouped.charAt(i))) {
        compact.append(grouped.charAt(i));
      }
    }
    return compact.toString();
  }

  static String regroup(String compact, String model) {
    char[] grouped = model.toCharArray();
    int next = 0;
    for (int i = 0; i < grouped.length; i++) {
      if (isAlphanumeric(grouped[i])) {
        grouped[i] = compact.charAt(next++);
      }
    }
    return new String(grouped);
  }

  static int skipBlanks(String text, int from) {
    int end = from;
    while (at(text, end) == ' ' || at(text, end) == '\t') {
      end++;
    }
    return end;
  }
}
