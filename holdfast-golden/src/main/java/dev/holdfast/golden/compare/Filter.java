package dev.holdfast.golden.compare;

import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Replaces what varies from run to run. The replacement may use groups, as in {@code $1}. */
public record Filter(Pattern match, String replacement) implements UnaryOperator<String> {
  public Filter {
    // An empty alternative always matches, so a bad group reference shows now, not in some case.
    try {
      String unused =
          Pattern.compile("|" + match.pattern(), match.flags())
              .matcher("")
              .replaceFirst(replacement);
    } catch (IndexOutOfBoundsException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  public String apply(String text) {
    return match.matcher(text).replaceAll(replacement);
  }
}
