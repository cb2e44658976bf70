package dev.holdfast.agent.capture;

import static dev.holdfast.agent.bridge.HoldfastHooks.ARMED;
import static dev.holdfast.agent.bridge.HoldfastHooks.MARKS;
import static dev.holdfast.agent.bridge.HoldfastHooks.MISSED;
import static dev.holdfast.agent.bridge.HoldfastHooks.QUIET;

import dev.holdfast.agent.probe.MethodSite;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decides which calls are worth a snapshot, before anyone knows what they will reach.
 *
 * <p>A method's first calls are captured <em>eagerly</em>, and so are the next ones after it
 * reached something new uncaptured. Beyond those it has a quota for each tick, which halves
 * whenever it is used up: a rarely called method is always watched, and a hot one hardly ever.
 * Threads race on these numbers, which can only cost or save a capture.
 */
final class Arming {
  private static final int EAGER_CALLS = 2;
  private static final int MAX_FIRST_CAPTURE_ATTEMPTS = 2;
  private static final int MOST_QUOTA = 64;
  private static final int LEAST_QUOTA = 1;
  private static final int SETTLED_QUOTA = 2;
  private static final int USED_UNTIL_SETTLED = 500;
  private static final int NESTED_CALL_QUOTA = 4;
  private static final int MOST_EAGER_DEPTH = 5;
  private static final int MOST_WATCHED_DEPTH = 2;
  private static final int TICKS_BETWEEN_RETRIES = 8;
  private static final int MOST_RETRIES = 8;
  private static final int MOST_TRUNCATED = 8;
  private static final int MOST_EXCEPTIONS = 8;

  /** A method that is refused this soon after a tick is so hot that watching it is a lottery. */
  private static final long HOT_NANOS = 25_000_000;

  private static final int MOST_TICKS_OF_REST = 40;

  final Budget budget = new Budget();
  private final Map<MethodSite, Watch> watches = new ConcurrentHashMap<>();
  private final byte[] retries = new byte[MARKS.length];
  private final IntList missed = new IntList();
  private volatile boolean paused;
  private volatile boolean missedSinceTick;
  private volatile long tickedAt;
  private int ticks;

  /** What is known of one method's captures. */
  static final class Watch {
    int eager = EAGER_CALLS;
    int quota = MOST_QUOTA;
    int used;
    long usedSinceMiss;
    boolean isHot;
    int rest;
    int restLeft;
    int truncated;
    boolean outgrowsAnyLimit;
    boolean wasTooLarge;
    boolean hasCapture;
    int firstCaptureAttempts;
    private final Set<String> exceptions = new HashSet<>();

    synchronized boolean isNewException(String className) {
      return exceptions.size() < MOST_EXCEPTIONS && exceptions.add(className);
    }

    /** Whether it sits this tick out. Each rest of a method that stays hot is twice as long. */
    boolean rests() {
      if (restLeft > 0) {
        return --restLeft > 0;
      }
      rest = isHot && quota == LEAST_QUOTA ? Math.min(rest * 2 + 1, MOST_TICKS_OF_REST) : 0;
      restLeft = rest;
      isHot = false;
      return rest > 0;
    }

    boolean mayBeTruncated() {
      return truncated < MOST_TRUNCATED;
    }
  }

  /**
   * Whether to capture this call; if the answer will stay no, the method is disarmed.
   *
   * @param depth how many open captures would replay this call too
   */
  boolean wants(MethodSite method, int depth) {
    if (depth > MOST_EAGER_DEPTH) {
      return false;
    }
    Watch watch = watchOf(method);
    if (!paused && watch.eager > 0 && budget.allowsEagerCapture()) {
      watch.eager--;
      return true;
    }
    if (!paused
        && !watch.hasCapture
        && !watch.wasTooLarge
        && watch.firstCaptureAttempts < MAX_FIRST_CAPTURE_ATTEMPTS
        && budget.allowsFirstCapture()) {
      watch.firstCaptureAttempts++;
      return true;
    }
    if (depth > MOST_WATCHED_DEPTH) {
      return false;
    }
    if (!paused && watch.used < watch.quota && budget.allowsWatching()) {
      watch.used += depth == 0 ? 1 : NESTED_CALL_QUOTA;
      return true;
    }
    watch.isHot |= System.nanoTime() - tickedAt < HOT_NANOS;
    MARKS[method.id] = QUIET;
    return false;
  }

  Watch watchOf(MethodSite method) {
    Watch watch = watches.get(method);
    if (watch == null) {
      watch = new Watch();
      watches.put(method, watch);
    }
    return watch;
  }

  void mainCannotBeReplayed() {
    if (budget.mainCannotBeReplayed() && !paused) {
      armAll();
    }
  }

  /** A probe was hit, and no capture of that call will be kept. */
  void miss(int probe, MethodSite method) {
    MARKS[probe] = MISSED;
    missedSinceTick = true;
    synchronized (missed) {
      if (retries[probe]++ < MOST_RETRIES) {
        missed.add(probe);
      } else {
        retries[probe] = MOST_RETRIES;
      }
    }
    if (method.isRoot) {
      arm(method, EAGER_CALLS);
    } else {
      for (MethodSite root : method.rootsOfClass) {
        if (watches.containsKey(root)) {
          arm(root, 1);
        }
      }
    }
  }

  void tick() {
    budget.tick();
    tickedAt = System.nanoTime();
    boolean reset = missedSinceTick;
    missedSinceTick = false;
    for (Map.Entry<MethodSite, Watch> entry : watches.entrySet()) {
      Watch watch = entry.getValue();
      if (!reset && watch.rests()) {
        continue;
      }
      watch.rest = reset ? 0 : watch.rest;
      watch.restLeft = 0;
      int next = watch.used >= watch.quota ? watch.quota / 2 : watch.quota * 2;
      watch.usedSinceMiss = reset ? 0 : watch.usedSinceMiss + watch.used;
      int most = watch.usedSinceMiss < USED_UNTIL_SETTLED ? MOST_QUOTA : SETTLED_QUOTA;
      watch.quota = reset ? most : Math.max(LEAST_QUOTA, Math.min(most, next));
      watch.used = 0;
      if (!paused) {
        MARKS[entry.getKey().id] = ARMED;
      }
    }
    if (++ticks % TICKS_BETWEEN_RETRIES == 0 && !paused) {
      retryMissed();
    }
  }

  void setPaused(boolean paused) {
    this.paused = paused;
    if (!paused) {
      armAll();
    }
  }

  private void armAll() {
    for (MethodSite method : watches.keySet()) {
      MARKS[method.id] = ARMED;
    }
    retryMissed();
  }

  boolean isPaused() {
    return paused;
  }

  private void arm(MethodSite method, int calls) {
    Watch watch = watchOf(method);
    if (!watch.wasTooLarge) {
      watch.eager = Math.max(watch.eager, calls);
      MARKS[method.id] = ARMED;
    }
  }

  // A probe that is hit again arms its method again.
  private void retryMissed() {
    synchronized (missed) {
      for (int i = 0; i < missed.size(); i++) {
        if (MARKS[missed.get(i)] == MISSED) {
          MARKS[missed.get(i)] = ARMED;
        }
      }
      missed.truncate(0);
    }
  }
}
