package dev.holdfast.golden;

import dev.holdfast.core.Progress;
import dev.holdfast.golden.cases.GoldenCase;
import dev.holdfast.golden.command.Invocation;
import dev.holdfast.golden.command.JavaCommand;
import dev.holdfast.golden.command.Step;
import java.time.Duration;
import java.util.List;

/** Decides whether warm JVMs are worth trying, since a case that they cannot pass costs more. */
final class WarmPolicy {
  private static final int MISSES_TO_GIVE_UP = 3;
  private static final Duration LONG_CASE = Duration.ofSeconds(2);

  private final Progress progress;
  private boolean enabled;
  private int hits;
  private int misses;

  WarmPolicy(boolean enabled, Progress progress) {
    this.enabled = enabled;
    this.progress = progress;
  }

  boolean allows(GoldenCase source, List<Step> steps) {
    if (!isEnabled()) {
      return false;
    }
    List<Invocation> invocations =
        steps.stream().map(step -> step.forInput(source.name())).toList();
    if (invocations.stream().allMatch(invocation -> JavaCommand.of(invocation).isPresent())) {
      return true;
    }
    if (invocations.stream().allMatch(JavaCommand::startsJava)) {
      giveUp("the command has JVM options, or no class path outside the scratch folder");
    }
    return false;
  }

  synchronized void hit(GoldenCase source, Duration time) {
    hits++;
    if (time.compareTo(LONG_CASE) > 0) {
      miss(source, "the program runs so long that a JVM of its own is faster");
    }
  }

  /** A miss costs a new host, so a quarter of misses cancels most of the gain. */
  synchronized void miss(GoldenCase source, String obstacle) {
    misses++;
    if (misses >= MISSES_TO_GIVE_UP && 3 * misses > hits) {
      giveUp("in " + source.id() + ", " + obstacle);
    }
  }

  /** The case depends on the kind of JVM, or is flaky. Neither may go unmentioned. */
  void reportMismatch(GoldenCase source) {
    progress.say(
        source.id()
            + ": the verdict of its own process is reported. A warm JVM gave the opposite one;"
            + " check whether the case is flaky.");
    miss(source, "a warm JVM gave another result");
  }

  synchronized int hits() {
    return hits;
  }

  private synchronized boolean isEnabled() {
    return enabled;
  }

  private synchronized void giveUp(String reason) {
    if (enabled) {
      enabled = false;
      progress.say("Starting a JVM for each case: " + reason + ".");
    }
  }
}
