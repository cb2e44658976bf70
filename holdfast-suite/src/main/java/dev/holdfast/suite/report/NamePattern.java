package dev.holdfast.suite.report;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Selects results by {@link Result#id()}. {@code *} and {@code ?} stay within one name, {@code **}
 * crosses slashes, and everything else is literal. Matching a group matches all that is in it.
 */
public final class NamePattern {
  private static final Pattern TOKEN = Pattern.compile("\\*\\*/|\\*\\*|\\*|\\?|[^*?]+");

  private final String text;
  private final Pattern regex;

  public NamePattern(String text) {
    this.text = text;
    StringBuilder regex = new StringBuilder();
    Matcher token = TOKEN.matcher(text.replaceFirst("^\\./", "").replaceFirst("/+$", ""));
    while (token.find()) {
      regex.append(translate(token.group()));
    }
    this.regex = Pattern.compile(regex + "(?:/.*)?", Pattern.DOTALL);
  }

  private static String translate(String token) {
    switch (token) {
      case "**/":
        return "(?:.*/)?";
      case "**":
        return ".*";
      case "*":
        return "[^/]*";
      case "?":
        return "[^/]";
      default:
        return Pattern.quote(token);
    }
  }

  public boolean matches(String id) {
    return regex.matcher(id).matches();
  }

  @Override
  public String toString() {
    return text;
  }
}
