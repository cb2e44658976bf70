package dev.holdfast.core.verify;

import dev.holdfast.core.select.Candidate;
import dev.holdfast.core.workers.UnitFailed;
import dev.holdfast.worker.protocol.DropReason;

/**
 * Why a test cannot be written as it is.
 *
 * @param statement the index of the statement to blame, or -1 for the whole test
 * @param isOnlyInVariedJvm whether that statement failed only under another locale, time zone,
 *     charset and line separator
 */
public record Failure(
    Candidate test, int statement, DropReason reason, String detail, boolean isOnlyInVariedJvm) {
  public Failure(Candidate test, int statement, DropReason reason, String detail) {
    this(test, statement, reason, detail, false);
  }

  /** Why the work that a lost worker was doing gave no test. */
  public static DropReason reasonFor(UnitFailed lost) {
    return switch (lost.cause()) {
      case HUNG -> DropReason.TOO_SLOW;
      case OUT_OF_MEMORY -> DropReason.TOO_LARGE;
      case OUT_OF_TIME -> DropReason.OUT_OF_TIME;
      case CRASHED, OWN_FAULT -> DropReason.OWN_FAULT;
    };
  }
}
