package dev.holdfast.suite.report;

import java.util.Locale;

/** Keeps the text of a program under test from acting as markup. */
final class Escapes {
  private Escapes() {}

  /** Spells out what a terminal would obey or XML cannot hold. Tabs and line feeds stay. */
  static String printable(String text) {
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              boolean control = Character.isISOControl(c) && c != '\n' && c != '\t';
              if (control
                  || Character.getType(c) == Character.SURROGATE
                  || c == 0xFFFE
                  || c == 0xFFFF) {
                out.append(unicodeEscape(c));
              } else {
                out.appendCodePoint(c);
              }
            });
    return out.toString();
  }

  static String oneLine(String text) {
    return printable(text).replace("\n", "\\n");
  }

  static String xml(String text) {
    return printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  static String xmlAttribute(String text) {
    return '"'
        + xml(text).replace("\"", "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")
        + '"';
  }

  /** A JSON string, which is also a YAML one. */
  static String json(String text) {
    String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\t", "\\t");
    return '"' + oneLine(escaped) + '"';
  }

  private static String unicodeEscape(int c) {
    return String.format(Locale.ROOT, "\\u%04x", c);
  }
}
