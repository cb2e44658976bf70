package dev.holdfast.golden.compare;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Matches output against expected text, where <code>{{*}}</code> is any text within a line, <code>
 * {{/regex/}}</code> is text that matches, and a line of <code>{{...}}</code> is any lines.
 */
final class Wildcards {
  static final String ANY_LINES = "{{...}}";
  static final Pattern IN_LINE = Pattern.compile("\\{\\{(?:\\*|/(.+?)/)}}");

  private final Map<String, Pattern> patterns = new HashMap<>();

  static boolean occurIn(String line) {
    return line.contains("{{") && IN_LINE.matcher(line).find();
  }

  /** Expected text that matches this line of output and no other. */
  static String escape(String line) {
    return occurIn(line) || line.equals(ANY_LINES)
        ? line.replaceAll("\\{(?=\\{)", Matcher.quoteReplacement("{{/\\{/}}"))
        : line;
  }

  boolean lineMatches(String expected, String actual) {
    return expected.equals(actual)
        || (expected.contains("{{")
            && patterns.computeIfAbsent(expected, Wildcards::compile).matcher(actual).matches());
  }

  boolean matches(List<String> expected, List<String> actual) {
    int next = 0;
    int gap = -1;
    int gapEnd = 0;
    for (int line = 0; line < actual.size(); ) {
      if (next < expected.size() && expected.get(next).equals(ANY_LINES)) {
        gap = next++;
        gapEnd = line;
      } else if (next < expected.size() && lineMatches(expected.get(next), actual.get(line))) {
        next++;
        line++;
      } else if (gap >= 0) {
        next = gap + 1;
        line = ++gapEnd;
      } else {
        return false;
      }
    }
    return expected.subList(next, expected.size()).stream().allMatch(ANY_LINES::equals);
  }

  private static Pattern compile(String line) {
    StringBuilder regex = new StringBuilder();
    Matcher wildcard = IN_LINE.matcher(line);
    int end = 0;
    while (wildcard.find()) {
      regex.append(Pattern.quote(line.substring(end, wildcard.start())));
      regex.append(wildcard.group(1) == null ? ".*" : "(?:" + wildcard.group(1) + ")");
      end = wildcard.end();
    }
    return Pattern.compile(regex + Pattern.quote(line.substring(end)), Pattern.DOTALL);
  }
}
