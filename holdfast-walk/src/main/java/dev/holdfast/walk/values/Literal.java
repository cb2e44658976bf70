package dev.holdfast.walk.values;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A constant in JavaScript source.
 *
 * @param compared whether the code tests something against it
 */
record Literal(Type type, String text, boolean compared) {
  enum Type {
    STRING,
    NUMBER,
    PATTERN
  }

  private static final Pattern TOKEN =
      Pattern.compile(
          "//[^\\n]*+|/\\*(?s:.*?)\\*/"
              + "|\"(?<double>(?:[^\"\\\\\\n]++|\\\\.){0,20}+)\""
              + "|'(?<single>(?:[^'\\\\\\n]++|\\\\.){0,20}+)'"
              + "|`(?<plain>[^`$\\\\\\n]*+)`"
              + "|(?<=[(=,:!&|?>n] ?)/(?<pattern>(?:\\[[^]\\n]*+]|[^/\\\\\\n\\[]++|\\\\.){1,60}+)/"
              + "|(?<![\\w$.])(?<number>\\d++(?:\\.\\d++)?)(?![\\w$])"
              + "|(?<=[{,]\\s{0,12})(?<key>\\w{2,}+)(?=:)");
  private static final Pattern TEST_BEFORE =
      Pattern.compile(
          "(?:[=!]=|[<>]=|[^=]>|<|%|\\bcase|(?:includes|startsWith|endsWith|indexOf|has|match|split)\\()\\s*-?$");
  private static final Pattern TEST_AFTER = Pattern.compile("\\s*(?:[=!]=|[<>]|in\\b)");

  /** Strings in these places name parts of the page or the language, and are not for typing. */
  private static final Pattern PLUMBING_BEFORE =
      Pattern.compile(
          "(?:(?:querySelector(?:All)?|getElement\\w+|createElement|EventListener|Attribute|closest|matches"
              + "|classList\\.\\w+|Class|require|Error|console\\.\\w+|\\$|\\.on)\\(|typeof [\\w$.]+ ?[=!]==?|className ?[=:]|from)\\s*$");

  private static final int LONGEST_TEXT = 60;

  /** The constants in a piece of source, by a scan that needs no parser and may be fooled. */
  static List<Literal> in(String source, boolean withKeys) {
    List<Literal> found = new ArrayList<>();
    Matcher token = TOKEN.matcher(source);
    while (token.find()) {
      String before = source.substring(Math.max(0, token.start() - 32), token.start());
      String string =
          Stream.of("double", "single", "plain")
              .map(token::group)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
      if (token.group("pattern") != null) {
        found.add(new Literal(Type.PATTERN, token.group("pattern"), true));
      } else if (token.group("key") != null && withKeys) {
        found.add(new Literal(Type.STRING, token.group("key"), false));
      } else if (token.group("number") != null) {
        found.add(
            new Literal(Type.NUMBER, token.group("number"), isCompared(source, token, before)));
      } else if (string != null && isTypeable(string) && !PLUMBING_BEFORE.matcher(before).find()) {
        found.add(
            new Literal(
                Type.STRING,
                string.replaceAll("\\\\(.)", "$1"),
                isCompared(source, token, before)));
      }
    }
    return found.stream().distinct().toList();
  }

  Literal asCompared() {
    return new Literal(type, text, true);
  }

  private static boolean isTypeable(String text) {
    return !text.isEmpty()
        && text.length() <= LONGEST_TEXT
        && text.chars().noneMatch(Character::isISOControl)
        && !text.contains("</")
        && !text.contains("${")
        && !text.equals("use strict");
  }

  private static boolean isCompared(String source, Matcher token, String before) {
    return TEST_BEFORE.matcher(before).find()
        || TEST_AFTER.matcher(source).region(token.end(), source.length()).lookingAt();
  }
}
