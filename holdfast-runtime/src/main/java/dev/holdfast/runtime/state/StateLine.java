package dev.holdfast.runtime.state;

import org.jspecify.annotations.Nullable;

/** A cursor over one line of {@link StateText}. */
final class StateLine {
  private final String text;
  private final int number;
  private int at;

  StateLine(String text, int number) {
    this.text = text;
    this.number = number;
  }

  /** The next character that is not white space, or 0 at the end. */
  char peek() {
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
    return at < text.length() ? text.charAt(at) : 0;
  }

  boolean skip(char c) {
    boolean found = peek() == c;
    at += found ? 1 : 0;
    return found;
  }

  void expect(char c) {
    if (!skip(c)) {
      throw damaged("expected " + c);
    }
  }

  void expectEnd() {
    if (peek() != 0) {
      throw damaged("expected the end of the line");
    }
  }

  /** A bare word or a string in double quotes. */
  String name() {
    if (peek() == '"') {
      return quoted('"');
    }
    int start = at;
    while (at < text.length() && StateText.isWordPart(text.charAt(at))) {
      at++;
    }
    if (start == at) {
      throw damaged("expected a name or a value");
    }
    return text.substring(start, at);
  }

  int count() {
    Object count = literal();
    if (!(count instanceof Integer) || (Integer) count < 0) {
      throw damaged("expected a count");
    }
    return (Integer) count;
  }

  @Nullable Object literal() {
    if (peek() == '"') {
      return quoted('"');
    } else if (peek() == '\'') {
      String character = quoted('\'');
      if (character.length() != 1) {
        throw damaged("expected one character between the quotes");
      }
      return character.charAt(0);
    }
    String word = name();
    if (word.equals("null")) {
      return null;
    } else if (word.equals("true") || word.equals("false")) {
      return Boolean.valueOf(word);
    }
    try {
      return number(word);
    } catch (NumberFormatException e) {
      throw damaged(word + " is not a value");
    }
  }

  private static Object number(String word) {
    String digits = word.substring(0, word.length() - 1);
    switch (word.charAt(word.length() - 1)) {
      case 'L':
        return Long.valueOf(digits);
      case 'd':
        return Double.valueOf(digits);
      case 'f':
        return Float.valueOf(digits);
      case 's':
        return Short.valueOf(digits);
      case 'b':
        return Byte.valueOf(digits);
      default:
        return Integer.valueOf(word);
    }
  }

  private String quoted(char quote) {
    expect(quote);
    StringBuilder value = new StringBuilder();
    for (char c = next(); c != quote; c = next()) {
      value.append(c == '\\' ? escaped() : c);
    }
    return value.toString();
  }

  private char escaped() {
    char c = next();
    int simple = "nrt\\\"'".indexOf(c);
    if (simple >= 0) {
      return "\n\r\t\\\"'".charAt(simple);
    }
    int code = 0;
    for (int i = 0; i < 4; i++) {
      int digit = c == 'u' ? Character.digit(next(), 16) : -1;
      if (digit < 0) {
        throw damaged("a backslash starts no known escape");
      }
      code = code * 16 + digit;
    }
    return (char) code;
  }

  private char next() {
    if (at == text.length()) {
      throw damaged("a closing quote is missing");
    }
    return text.charAt(at++);
  }

  StateText.Malformed damaged(String problem) {
    return new StateText.Malformed(
        "The state is damaged at line " + number + ": " + problem + ". Record again.");
  }
}
