package dev.holdfast.walk;

import dev.holdfast.core.BadInput;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How much a walk may still do: wall time, steps, or both. */
public final class Budget {
  private static final Duration DEFAULT_TIME = Duration.ofSeconds(30);

  private long start;
  private final long millis;
  private final long mostSteps;
  private long steps;
  private volatile boolean stopped;

  /**
   * @param time null for no limit if there is one on steps, and otherwise for the default
   * @param start when the time began to run
   */
  public Budget(@Nullable Duration time, @Nullable Long mostSteps, Instant start) {
    if (mostSteps != null && mostSteps < 1) {
      throw new BadInput("A walk cannot have " + mostSteps + " steps.", "Give it 1 or more.");
    }
    this.start = start.toEpochMilli();
    this.mostSteps = mostSteps == null ? Long.MAX_VALUE : mostSteps;
    millis =
        (time == null && mostSteps != null
                ? Duration.ofDays(365)
                : Objects.requireNonNullElse(time, DEFAULT_TIME))
            .toMillis();
  }

  /** Leaves out time that was spent waiting for the user. */
  public void excludeTime(Duration time) {
    start += time.toMillis();
  }

  public void countStep() {
    steps++;
  }

  public long steps() {
    return steps;
  }

  public long mostSteps() {
    return mostSteps;
  }

  /** Spends all that is left. */
  public void stop() {
    stopped = true;
  }

  /** The share of the steps or of the time that is gone, whichever is greater. */
  public double spent() {
    return Math.max(
        (double) steps / (double) mostSteps,
        (double) (System.currentTimeMillis() - start) / (double) millis);
  }

  /** In epoch milliseconds: early enough to shrink and confirm a last finding. */
  public long searchUntil() {
    return start + millis - Math.min(millis / 12, 5000);
  }

  public long shrinkUntil() {
    return start + millis - Math.min(millis / 30, 2000);
  }

  public boolean allowsSearching() {
    return !stopped && steps < mostSteps && System.currentTimeMillis() < searchUntil();
  }

  public boolean allowsShrinking() {
    return !stopped && System.currentTimeMillis() < shrinkUntil();
  }
}
