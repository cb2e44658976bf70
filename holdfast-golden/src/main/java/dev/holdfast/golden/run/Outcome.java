package dev.holdfast.golden.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.golden.command.Step;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the steps of a case did together.
 *
 * @param status of the last step that ran
 * @param stoppedAt the step whose failure kept later ones from running, if any
 * @param interruption why the case was ended from outside, if it was
 * @param files those of the expected files that the case left
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Outcome(
    byte[] out,
    byte[] err,
    int status,
    @Nullable Step stoppedAt,
    @Nullable String interruption,
    Map<Path, byte[]> files,
    String workingFolder) {
  /** Java and shells both report signal n as status 128 + n. */
  private static final int SIGNAL_BASE = 128;

  private static final int LAST_SIGNAL = 31;
  private static final Pattern NOT_STARTED = Pattern.compile("(?m)^(\\S*sh|env): .*");

  /** What the status says went wrong, if it is not one that the program chose. */
  public @Nullable String accident() {
    if (status > SIGNAL_BASE && status <= SIGNAL_BASE + LAST_SIGNAL) {
      return "it was killed by signal " + (status - SIGNAL_BASE) + " (status " + status + ")";
    }
    if (status == 126 || status == 127) {
      Matcher complaint = NOT_STARTED.matcher(new String(err, UTF_8));
      return complaint.find() ? "it could not be started (" + complaint.group() + ")" : null;
    }
    return null;
  }
}
