package dev.holdfast.core.findings;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a search found, as a person reads it.
 *
 * @param steps what to do to see it, one sentence or statement each
 * @param replay the file that {@code holdfast replay} takes
 */
public record Finding(String message, List<String> steps, Path replay, @Nullable Path screenshot) {
  /** The message, the numbered steps and the files, for a terminal. */
  public String toText() {
    StringBuilder text = new StringBuilder(message).append('\n');
    for (int i = 0; i < steps.size(); i++) {
      text.append("  ").append(i + 1).append(". ").append(steps.get(i)).append('\n');
    }
    if (screenshot != null) {
      text.append("  Screenshot: ").append(screenshot).append('\n');
    }
    text.append("  Again: holdfast replay ").append(replay).append('\n');
    // Messages come from the program under test, and must not drive the terminal.
    return text.toString().replaceAll("[\\p{Cc}&&[^\n]]", "?");
  }
}
