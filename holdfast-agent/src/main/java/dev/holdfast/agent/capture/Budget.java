package dev.holdfast.agent.capture;

import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How much work captures may take. A unit is about one captured field. Work is counted and not
 * timed, so a short run captures the same calls on a slow machine as on a fast one.
 *
 * <p>While a replay of main would reach every call, captures are only a fallback and get little.
 * Once it would not, they get a grant and then a share of the run's time.
 */
final class Budget {
  private static final int TICKS_OF_A_SHORT_RUN = 20;
  private static final int TICKS_OF_A_LONG_RUN = 240;
  private static final long CPU_NANOS_OF_A_SHORT_RUN = 4_000_000_000L;

  private final Account forNews = new Account(8_000, 150_000, 5_000, 400_000);
  private final Account forWatching = new Account(1_000, 50_000, 2_500, 200_000);
  private final AtomicLong unitsForFirstCaptures = new AtomicLong(20_000_000);
  private final Thread launcher = Thread.currentThread();
  private volatile boolean granted;
  private volatile int ticks;

  private static final class Account {
    final AtomicLong left;
    final long grant;
    final long perTick;
    final long most;

    Account(long initial, long grant, long perTick, long most) {
      left = new AtomicLong(initial);
      this.grant = grant;
      this.perTick = perTick;
      this.most = most;
    }

    void add(long units) {
      left.addAndGet(Math.min(units, most - left.get()));
    }
  }

  boolean allowsEagerCapture() {
    if (!granted && Thread.currentThread() != launcher) {
      mainCannotBeReplayed();
    }
    return forNews.left.get() > 0;
  }

  /** Whether a replay of main is still expected to reach what this thread runs. */
  boolean expectsReplay() {
    return !granted && ticks < TICKS_OF_A_LONG_RUN && Thread.currentThread() == launcher;
  }

  /**
   * Where no replay will reach a method, its first capture must not wait for the other accounts.
   */
  boolean allowsFirstCapture() {
    return !expectsReplay() && unitsForFirstCaptures.get() > 0;
  }

  /** Pays for a capture that was kept. */
  void spendOnKeptCapture(long units, boolean isFirstOfMethod) {
    if (isFirstOfMethod && allowsFirstCapture()) {
      unitsForFirstCaptures.addAndGet(-units);
    } else {
      spend(units, true);
    }
  }

  boolean allowsWatching() {
    return allowsEagerCapture() && forWatching.left.get() > 0;
  }

  /** Work that found nothing is paid for apart, so that it cannot starve the rest. */
  void spend(long units, boolean foundNews) {
    (foundNews || forWatching.left.get() <= 0 ? forNews : forWatching).left.addAndGet(-units);
  }

  /** Returns true the first time. */
  synchronized boolean mainCannotBeReplayed() {
    if (granted) {
      return false;
    }
    granted = true;
    forNews.add(forNews.grant);
    forWatching.add(forWatching.grant);
    return true;
  }

  void tick() {
    if (granted || isLongRun()) {
      forNews.add(forNews.perTick);
      forWatching.add(forWatching.perTick);
    }
  }

  // On a busy machine a short run takes long, so the clock alone does not tell.
  private boolean isLongRun() {
    ticks = Math.min(ticks + 1, TICKS_OF_A_LONG_RUN);
    if (ticks > TICKS_OF_A_SHORT_RUN && ticks < TICKS_OF_A_LONG_RUN && hasWorkedLong()) {
      ticks = TICKS_OF_A_LONG_RUN;
    }
    return ticks == TICKS_OF_A_LONG_RUN;
  }

  private boolean hasWorkedLong() {
    try {
      long nanos = ManagementFactory.getThreadMXBean().getThreadCpuTime(launcher.getId());
      return nanos < 0 || nanos > CPU_NANOS_OF_A_SHORT_RUN;
    } catch (LinkageError | UnsupportedOperationException cannotTell) {
      return true;
    }
  }
}
