package dev.holdfast.explore.search;

import dev.holdfast.explore.build.Catalog;
import dev.holdfast.explore.build.Move;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.trace.Trace;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Deals with runs that broke a limit, and remembers what stands in the way of a class's tests. */
final class Obstacles {
  /** For each Class#method that the sandbox stopped, the first attempt that it denied. */
  final Map<String, String> denialsByMethod = new TreeMap<>();

  private final Subject subject;
  private String limit = "";
  private @Nullable Throwable exception;
  private boolean hasBans;

  Obstacles(Subject subject) {
    this.subject = subject;
  }

  boolean hasBans() {
    return hasBans;
  }

  /**
   * Whether the tracker's latest run broke a limit. A call that is costly to stop is soon banned.
   */
  boolean stopped(Entry entry, @Nullable Throwable thrown, Tracker tracker, Set<String> banned) {
    DropReason fault = tracker.fault();
    if (fault == null && !tracker.madeThread()) {
      exception = thrown == null ? exception : thrown;
      return false;
    }
    Op last = entry.scenario.act().op;
    boolean isCostly =
        fault == null
            || (fault == DropReason.TOO_SLOW
                && Trace.fuel() >= 0
                && !(thrown instanceof StackOverflowError));
    Move move = subject.catalog.moveOf(last);
    if (isCostly && move != null) {
      move.strike();
      if (last instanceof Invoke && banned.contains(Catalog.labelOf((Invoke) last))) {
        move.ban();
      }
      hasBans |= move.isBanned();
    }
    if (fault == DropReason.MISSING_CLASS && thrown != null) {
      subject.catalog.noteMissing(thrown);
      limit =
          limit.isEmpty()
              ? "it cannot run: " + (thrown.getCause() == null ? thrown : thrown.getCause())
              : limit;
    } else if (fault == DropReason.TOUCHES_OUTSIDE) {
      limit = "it tries to " + Guards.lastDenial();
      if (last instanceof Invoke && subject.allows((Invoke) last)) {
        denialsByMethod.putIfAbsent(Catalog.labelOf((Invoke) last), Guards.lastDenial());
      }
    } else if (fault != DropReason.CANNOT_BUILD) {
      limit = fault == null ? "it starts threads" : "it takes too long or too much memory";
    }
    return true;
  }

  /** The likeliest reason why no test was found. */
  String worst(long steps) {
    if (!subject.catalog.missing().isEmpty()) {
      return "it needs "
          + subject.catalog.missing().iterator().next()
          + ", which is not on the class path";
    } else if (subject.entrances.isEmpty() && subject.sideDoors.isEmpty()) {
      return "it has no constructor or method that a test can call";
    } else if (steps == 0) {
      return "the budget ran out before its turn";
    } else if (!limit.isEmpty()) {
      return limit;
    }
    return exception == null
        ? "no call had a result to assert, or no object of it could be made"
        : "its calls throw " + exception.getClass().getName();
  }
}
