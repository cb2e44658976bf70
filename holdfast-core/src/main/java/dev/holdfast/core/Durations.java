package dev.holdfast.core;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people write them in options and settings. */
public final class Durations {
  private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?(ms|s|m|h)");
  private static final Map<String, Integer> MILLIS =
      Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000);

  private Durations() {}

  /** Reads "500ms", "30s", "1.5m" or "2h". */
  public static Duration parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a time. Write a number and a unit, such as 500ms, 30s, 5m or 1h.");
    }
    double millis = Double.parseDouble(form.group(1)) * MILLIS.getOrDefault(form.group(2), 1);
    return Duration.ofMillis(Math.round(millis));
  }
}
