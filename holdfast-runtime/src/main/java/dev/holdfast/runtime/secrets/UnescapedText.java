package dev.holdfast.runtime.secrets;

import java.util.Locale;

/**
 * A text with one family of escapes decoded. Encoders differ in which characters they escape, so
 * known secrets are searched for in the decoded text and replaced in the original.
 */
final class UnescapedText {
  private static final String[] ENTITY_NAMES = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
  private static final String ENTITY_CHARACTERS = "&<>\"'";
  private static final int MAX_ENTITY_LENGTH = 9;

  private enum Syntax {
    URL,
    /** JSON, Java and properties files. */
    BACKSLASH,
    XML,
    /** JUnit 4 puts brackets around the part of a value that differs. */
    COMPARISON_FAILURE
  }

  private final String source;
  private final StringBuilder decoded = new StringBuilder();

  /** For each decoded character, the index in {@link #source} at which it starts. */
  private final int[] starts;

  private int index;

  private UnescapedText(String source) {
    this.source = source;
    starts = new int[source.length()];
  }

  static void replaceKnown(Edit edit, KnownSecrets known) {
    String text = edit.text;
    if (text.indexOf('%') >= 0 || text.indexOf('+') >= 0) {
      new UnescapedText(text).replace(Syntax.URL, edit, known);
    }
    if (text.indexOf('\\') >= 0) {
      new UnescapedText(text).replace(Syntax.BACKSLASH, edit, known);
    }
    if (text.indexOf('&') >= 0 && text.indexOf(';') >= 0) {
      new UnescapedText(text).replace(Syntax.XML, edit, known);
    }
    if (text.contains("> but was:<")) {
      new UnescapedText(text).replace(Syntax.COMPARISON_FAILURE, edit, known);
    }
  }

  static String decodeUrl(String text) {
    return new UnescapedText(text).decode(Syntax.URL);
  }

  private String decode(Syntax syntax) {
    while (index < source.length()) {
      starts[decoded.length()] = index;
      int c = readCharacter(syntax);
      if (c >= 0) {
        decoded.append((char) c);
      }
    }
    return decoded.toString();
  }

  private void replace(Syntax syntax, Edit edit, KnownSecrets known) {
    Edit decodedEdit = new Edit(decode(syntax));
    known.replaceIn(decodedEdit);
    String masked = decodedEdit.result();
    for (int start = decodedEdit.replaced.nextSetBit(0); start >= 0; ) {
      int end = decodedEdit.replaced.nextClearBit(start);
      StringBuilder replacement = new StringBuilder();
      for (int i = start; i < end; i++) {
        String escape =
            source.substring(starts[i], i + 1 < masked.length() ? starts[i + 1] : source.length());
        replacement.append(
            masked.charAt(i) == decoded.charAt(i)
                ? escape
                : encodeLike(escape, masked.charAt(i), syntax));
      }
      edit.replace(starts[start], replacement.toString());
      start = decodedEdit.replaced.nextSetBit(end);
    }
  }

  /** Returns -1 for a character that is no part of the value. */
  private int readCharacter(Syntax syntax) {
    char c = source.charAt(index++);
    if (syntax == Syntax.URL) {
      return c == '+' ? ' ' : c == '%' ? readNumber(index, index + 2, 16, 0, c) : c;
    } else if (syntax == Syntax.BACKSLASH && c == '\\' && index < source.length()) {
      char escaped = source.charAt(index);
      if (escaped == 'u') {
        return readNumber(index + 1, index + 5, 16, 0, c);
      }
      index++;
      int control = "nrtbf".indexOf(escaped);
      return control < 0 ? escaped : "\n\r\t\b\f".charAt(control);
    } else if (syntax == Syntax.XML && c == '&') {
      return readEntity();
    }
    return syntax == Syntax.COMPARISON_FAILURE && (c == '[' || c == ']') ? -1 : c;
  }

  private int readEntity() {
    for (int i = 0; i < ENTITY_NAMES.length; i++) {
      if (source.startsWith(ENTITY_NAMES[i], index - 1)) {
        index += ENTITY_NAMES[i].length() - 1;
        return ENTITY_CHARACTERS.charAt(i);
      }
    }
    if (Chars.at(source, index) != '#') {
      return '&';
    }
    int end = Chars.endOfRun(source, index + 1, "");
    boolean isHex = Chars.at(source, index + 1) == 'x';
    return Chars.at(source, end) == ';' && end - index < MAX_ENTITY_LENGTH
        ? readNumber(index + (isHex ? 2 : 1), end, isHex ? 16 : 10, 1, '&')
        : '&';
  }

  /**
   * Consumes the digits and a suffix. If one is no digit, consumes nothing and returns {@code c}.
   */
  private int readNumber(int start, int end, int radix, int suffixLength, char c) {
    int value = 0;
    for (int i = start; i < end; i++) {
      int digit = Character.digit(Chars.at(source, i), radix);
      if (digit < 0) {
        return c;
      }
      value = value * radix + digit;
    }
    index = end + suffixLength;
    return value;
  }

  /** A well-formed escape as long as {@code escape}, of {@code c} where the syntax has one. */
  private static String encodeLike(String escape, char c, Syntax syntax) {
    int length = escape.length();
    if (length == 1 || syntax == Syntax.COMPARISON_FAILURE) {
      return c + escape.substring(1);
    }
    String hex = EncodedForms.encodeHex(String.valueOf(c)).toUpperCase(Locale.ROOT);
    if (syntax == Syntax.URL) {
      return "%" + hex;
    } else if (syntax == Syntax.BACKSLASH) {
      return length == 2 ? "\\\\" : "\\u00" + hex;
    }
    String digits = "0000000" + (int) (length > 5 || c < 100 ? c : '!');
    return length < 5
        ? "&gt;".substring(4 - length)
        : "&#" + digits.substring(digits.length() - length + 3) + ";";
  }
}
