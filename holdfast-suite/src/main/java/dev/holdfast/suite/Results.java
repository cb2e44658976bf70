package dev.holdfast.suite;

import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts a check's properties into words. */
final class Results {
  private Results() {}

  static Result describe(Result result, ResultProperties properties) {
    if (result.verdict() == Verdict.PASS || result.verdict() == Verdict.SKIP) {
      return result;
    }
    StringJoiner facts = new StringJoiner("\n");
    properties
        .snapshot()
        .forEach(
            (key, value) -> {
              if (!Arrays.asList(
                      ResultProperties.KIND,
                      ResultProperties.SOURCE_FILE,
                      ResultProperties.SOURCE_LINE)
                  .contains(key)) {
                facts.add(key.replace('-', ' ') + ": " + show(value));
              }
            });
    String place =
        properties
            .get(ResultProperties.SOURCE_FILE)
            .map(file -> "at " + file + ":" + properties.get(ResultProperties.SOURCE_LINE, "?"))
            .orElse("");
    return result.withMessage(place).withDetail(facts.toString());
  }

  private static String show(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    try {
      if (value instanceof Throwable) {
        StringWriter trace = new StringWriter();
        ((Throwable) value).printStackTrace(new PrintWriter(trace));
        // The frames below the check are the same for every failure.
        return trace
            .toString()
            .replaceAll(
                "(?m)^\tat " + Pattern.quote(Check.class.getName()) + "\\..*\\R(?:\tat .*\\R)*+",
                "")
            .trim();
      }
      String inBrackets = Arrays.deepToString(new Object[] {value});
      String text = inBrackets.substring(1, inBrackets.length() - 1);
      return value instanceof CharSequence ? '"' + text + '"' : text;
    } catch (Throwable thrown) {
      return "a "
          + value.getClass().getName()
          + " whose toString() threw "
          + thrown.getClass().getName();
    }
  }
}
