package dev.holdfast.check.run;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The tests that the user named: a package, a class with or without its package, or {@code
 * Class#method}, each with {@code *} for any text. No patterns stand for all tests.
 */
public record TestPatterns(List<String> patterns) {
  public boolean match(String className, String method) {
    return methodsOf(className).filter(method::matches).isPresent();
  }

  /** Whether any method of the class could match. */
  public boolean matchClass(String className) {
    return methodsOf(className).isPresent();
  }

  /** A regular expression for the wanted methods of a class, if any are. */
  Optional<String> methodsOf(String className) {
    List<String> methods =
        (patterns.isEmpty() ? List.of("*") : patterns)
            .stream()
                // Reports write Class/method, and that gets pasted.
                .map(pattern -> pattern.replaceFirst("\\[.*]$", "").split("[#/]", 2))
                .filter(parts -> matchesClass(parts[0], className))
                .map(parts -> parts.length == 1 ? ".*" : regex(parts[1]))
                .toList();
    return methods.isEmpty() ? Optional.empty() : Optional.of("(?s)" + String.join("|", methods));
  }

  /** A nested test class runs as part of the class around it. */
  private static boolean matchesClass(String pattern, String className) {
    String outermost = pattern.isEmpty() ? "*" : pattern.replaceFirst("(?<=.)\\$.*", "");
    return className.matches("(.*\\.)?" + regex(outermost) + "([.$].*)?");
  }

  private static String regex(String glob) {
    return Arrays.stream(glob.split("\\*", -1)).map(Pattern::quote).collect(joining(".*"));
  }
}
