package dev.holdfast.worker.guard;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The tally of denials, which shows them even when the program catches the error. */
final class Denials {
  static final AtomicInteger count = new AtomicInteger();
  static volatile String last = "";
  static volatile @Nullable Integer lastExitStatus;

  private Denials() {}

  static Denied deny(String attempt) {
    return record(attempt, null);
  }

  static Denied denyExit(int status) {
    return record("exit with status " + status, status);
  }

  private static synchronized Denied record(String attempt, @Nullable Integer exitStatus) {
    last = attempt;
    lastExitStatus = exitStatus;
    count.incrementAndGet();
    return new Denied(attempt);
  }
}
