package dev.holdfast.core.pipeline;

import java.time.Duration;

/** A stretch of wall time. Times are epoch milliseconds, which workers share. */
public record Budget(long start, Duration length) {
  public static Budget fromNow(Duration length) {
    return new Budget(System.currentTimeMillis(), length);
  }

  /** When this share of it, from 0 to 1, is spent. */
  public long at(double share) {
    return start + (long) (length.toMillis() * share);
  }

  public long millisLeft() {
    return at(1) - System.currentTimeMillis();
  }
}
