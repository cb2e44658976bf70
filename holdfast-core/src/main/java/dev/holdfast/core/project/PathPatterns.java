package dev.holdfast.core.project;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Includes and excludes in the style of Ant, which Maven and Gradle share. */
public final class PathPatterns implements Predicate<String> {
  private static final Pattern TOKEN = Pattern.compile("\\*\\*/|\\*\\*|\\*|\\?|[^*?]+");

  private final List<Pattern> includes;
  private final List<Pattern> excludes;

  /** With no includes, everything is included. */
  public PathPatterns(List<String> includes, List<String> excludes) {
    this.includes = includes.stream().map(PathPatterns::compile).toList();
    this.excludes = excludes.stream().map(PathPatterns::compile).toList();
  }

  /** Takes a relative path with forward slashes. */
  @Override
  public boolean test(String path) {
    return (includes.isEmpty() || includes.stream().anyMatch(each -> each.matcher(path).matches()))
        && excludes.stream().noneMatch(each -> each.matcher(path).matches());
  }

  private static Pattern compile(String pattern) {
    if (pattern.startsWith("%regex[") && pattern.endsWith("]")) {
      // Surefire matches these against the name of the class file.
      String regex = pattern.substring("%regex[".length(), pattern.length() - 1);
      return Pattern.compile(regex.replaceFirst("\\\\?\\.class\\$?$", ""));
    }
    StringBuilder regex = new StringBuilder();
    Matcher token = TOKEN.matcher(pattern.replace('\\', '/').replaceFirst("/$", "/**"));
    while (token.find()) {
      regex.append(
          switch (token.group()) {
            case "**/" -> "(?:.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default -> Pattern.quote(token.group());
          });
    }
    return Pattern.compile(regex.toString());
  }
}
