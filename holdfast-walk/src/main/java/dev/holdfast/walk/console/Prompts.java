package dev.holdfast.walk.console;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells whether a replayed line answers the same prompt as when it was found. */
final class Prompts {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+([.,]\\d+)*");

  private Prompts() {}

  /** The last line of {@code output} if it asks for input, or else empty. */
  static String extractPrompt(String output) {
    String text = output.strip();
    boolean isUnterminated = !output.endsWith("\n");
    String lastLine = text.substring(text.lastIndexOf('\n') + 1).strip();
    return isUnterminated || lastLine.matches(".*[:?>]") ? lastLine : "";
  }

  /**
   * Describes the first of {@code actual} that differs from {@code expected} in more than numbers.
   */
  static Optional<String> findMismatch(List<String> expected, List<String> actual) {
    for (int index = 0; index < Math.min(expected.size(), actual.size()); index++) {
      if (!removeNumbers(expected.get(index)).equals(removeNumbers(actual.get(index)))) {
        return Optional.of(
            "Line %d answered the prompt \"%s\", but the prompt is \"%s\"."
                .formatted(index + 1, expected.get(index), actual.get(index)));
      }
    }
    return Optional.empty();
  }

  private static String removeNumbers(String prompt) {
    return NUMBER.matcher(prompt).replaceAll("");
  }
}
