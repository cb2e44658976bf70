package dev.holdfast.check.tell;

import dev.holdfast.checkworker.protocol.TestOutcome;
import dev.holdfast.suite.report.Report;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The tests that Holdfast's runtime aborted because a private name that they use is gone. */
public final class OutdatedTests {
  private static final Pattern SKIPPING_CLASS =
      Pattern.compile("dev\\.holdfast\\.runtime\\.(Restore|State|Statics|Wiring|\\*)");

  private final Map<String, String> reasonsById = new LinkedHashMap<>();

  public static boolean isOutdated(TestOutcome test) {
    return !test.isDisabled && test.skipped != null && isOutdatedReason(test.skipped);
  }

  /** Jupiter puts "Assumption failed" before the message of a test's own assumption. */
  public static boolean isOutdatedReason(String reason) {
    return reason.endsWith(": record again.") && !reason.contains("Assumption failed: ");
  }

  /** Whether the test class uses a part of the runtime that skips a test for a missing member. */
  public static boolean canBeOutdated(String className, List<Path> sourceRoots) throws IOException {
    String fileName = className.replaceFirst("\\$.*", "").replace('.', '/') + ".java";
    for (Path root : sourceRoots) {
      Path file = root.resolve(fileName);
      if (Files.isRegularFile(file)
          && SKIPPING_CLASS.matcher(Files.readString(file, StandardCharsets.ISO_8859_1)).find()) {
        return true;
      }
    }
    return false;
  }

  public void add(String testId, String reason) {
    reasonsById.put(testId, reason);
  }

  /** Makes the run inconclusive, if any test was added. */
  public void addTo(Report report) {
    reasonsById.forEach((id, reason) -> report.warning(id + " did not run: " + reason));
    int count = reasonsById.size();
    if (count > 0) {
      report.inconclusive(
          (count == 1 ? "1 test" : count + " tests")
              + " did not run because a private member was renamed or removed. Restore the member"
              + " to check this change, then record again.");
    }
  }
}
