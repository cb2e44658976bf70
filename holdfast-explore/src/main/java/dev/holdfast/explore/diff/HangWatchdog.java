package dev.holdfast.explore.diff;

import dev.holdfast.worker.trace.Trace;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reports a call that ignores both its iteration limit and an interrupt, before the worker is lost.
 */
final class HangWatchdog {
  /** Shorter than the delay after which a search's sentinel ends the worker. */
  private static final long MAX_OVERDUE_MILLIS = 1_000;

  private static final long POLL_MILLIS = 100;
  private static final AtomicReference<@Nullable Runnable> HANDLER = new AtomicReference<>();

  static {
    Thread watchdog = new Thread(HangWatchdog::poll, "holdfast-hang-watchdog");
    watchdog.setDaemon(true);
    watchdog.start();
  }

  private HangWatchdog() {}

  /** Runs {@code action}. If it hangs, {@code onHang} is called once, on another thread. */
  static <T extends @Nullable Object> T run(Supplier<T> action, Runnable onHang) {
    HANDLER.set(onHang);
    try {
      return action.get();
    } finally {
      HANDLER.set(null);
    }
  }

  private static void poll() {
    while (true) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
      Runnable handler =
          Trace.overdueMillis() > MAX_OVERDUE_MILLIS ? HANDLER.getAndSet(null) : null;
      if (handler != null) {
        handler.run();
      }
    }
  }
}
