package dev.holdfast.probe;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Surefire's test, includes and excludes into patterns for classes and for single tests. */
final class TestNames {
  private static final List<String> USUAL = Arrays.asList("Test*", "*Test", "*Tests", "*TestCase");
  private static final String REGEX = "%regex[";
  private static final Pattern GLOB_TOKEN = Pattern.compile("\\*\\*/|\\*\\*|[*?/]|[^*?/]+");

  /** Patterns over class names with slashes. */
  final List<String> includes = new ArrayList<>();

  final List<String> excludes = new ArrayList<>();

  /** Regular expressions over {@code shop/CartTest#adds}. Empty if no pattern names a method. */
  final List<String> includedTests = new ArrayList<>();

  final List<String> excludedTests = new ArrayList<>();

  /** Surefire takes method patterns only in {@code test} and in its two files. */
  final boolean hasMisplacedMethodPattern;

  TestNames(MojoSettings surefire) {
    List<String> selected = split(singletonList(surefire.text("test")));
    List<String> included = selected.isEmpty() ? given(surefire, "includes", USUAL) : selected;
    List<String> excluded =
        selected.isEmpty() ? given(surefire, "excludes", singletonList("*$*")) : new ArrayList<>();
    included.forEach(pattern -> add(pattern.replaceFirst("^!\\s*", ""), pattern.startsWith("!")));
    excluded.forEach(pattern -> add(pattern, true));
    if (!(included.toString() + excluded).contains("#")) {
      includedTests.clear();
      excludedTests.clear();
    }
    hasMisplacedMethodPattern =
        selected.isEmpty()
            && (surefire.list("includes").toString() + surefire.list("excludes")).contains("#");
  }

  private static List<String> given(MojoSettings surefire, String name, List<String> otherwise) {
    List<String> entries = surefire.list(name);
    for (String line : surefire.contentOf(name + "File").split("\\R")) {
      if (!line.trim().startsWith("#")) {
        entries.add(line);
      }
    }
    List<String> patterns = split(entries);
    return patterns.isEmpty() ? otherwise : patterns;
  }

  private static List<String> split(List<String> entries) {
    List<String> patterns = new ArrayList<>();
    entries.forEach(entry -> patterns.addAll(Arrays.asList(entry.trim().split("\\s*,\\s*"))));
    patterns.removeIf(String::isEmpty);
    return patterns;
  }

  private void add(String pattern, boolean excluded) {
    boolean isRegex = pattern.startsWith(REGEX) && pattern.endsWith("]");
    String body = isRegex ? pattern.substring(REGEX.length(), pattern.length() - 1) : pattern;
    String[] parts = body.split("#", 2);
    String owner = parts[0].trim();
    String classPattern =
        owner.isEmpty() ? "**/*" : isRegex ? REGEX + owner + "]" : toPathPattern(owner);
    String classRegex =
        isRegex && !owner.isEmpty()
            ? owner.replaceFirst("\\\\?\\.class\\$?$", "")
            : globToRegex(classPattern);
    boolean namesMethods = parts.length == 2 && !parts[1].isEmpty();
    String methodRegex = !namesMethods ? ".*" : isRegex ? parts[1] : methodsToRegex(parts[1]);
    (excluded ? excludedTests : includedTests)
        .add("(?:" + classRegex + ")#(?:" + methodRegex + ")");
    if (!excluded) {
      includes.add(classPattern);
    } else if (!namesMethods) {
      excludes.add(classPattern);
    }
  }

  /** Surefire takes dotted names and optional endings, and matches in any package. */
  private static String toPathPattern(String pattern) {
    String path = pattern.replaceFirst("\\.(java|class|\\*)$", "").replace('.', '/');
    return path.startsWith("**/") ? path : "**/" + path;
  }

  private static String methodsToRegex(String methods) {
    return Arrays.stream(methods.split("\\+"))
        .map(method -> globToRegex(method.trim()))
        .collect(joining("|"));
  }

  private static String globToRegex(String glob) {
    StringBuilder regex = new StringBuilder();
    for (Matcher token = GLOB_TOKEN.matcher(glob); token.find(); ) {
      switch (token.group()) {
        case "**/":
          regex.append("(?:[^#]*/)?");
          break;
        case "**":
          regex.append("[^#]*");
          break;
        case "*":
          regex.append("[^/#]*");
          break;
        case "?":
          regex.append("[^/#]");
          break;
        default:
          regex.append(Pattern.quote(token.group()));
      }
    }
    return regex.toString();
  }
}
