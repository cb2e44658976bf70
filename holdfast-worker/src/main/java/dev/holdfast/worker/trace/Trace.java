package dev.holdfast.worker.trace;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One stretch of tracing, on the thread that started it. Other threads run unheard. */
public final class Trace implements AutoCloseable {
  private static final int MOST_STARVATION = 8;
  private static final int TICK_MILLIS = 50;
  private static final Listener NOBODY = new Listener() {};

  static @Nullable Thread thread;
  static Listener listener = NOBODY;
  static long fuel;
  static long remainingProbes;
  static int initializers;
  static boolean hearsReads;
  static volatile boolean overdue;

  private static boolean ranAway;
  private static volatile @Nullable Trace current;

  static {
    Thread watchdog = new Thread(Trace::watch, "holdfast-watchdog");
    watchdog.setDaemon(true);
    watchdog.start();
  }

  private final Thread owner = Thread.currentThread();
  private final long limit;
  private final long startedAt = System.nanoTime();
  private long usedAtFirstLook = -1;
  private boolean closed;
  private int interrupts;

  private Trace(long millis) {
    limit = TimeUnit.MILLISECONDS.toNanos(millis);
  }

  /** Loops throw {@link Runaway} past either limit; static initializers use no iterations. */
  public static Trace start(Listener to, long iterations, long millis) {
    Trace trace = new Trace(millis);
    listener = to;
    hearsReads = to.hearsReads();
    fuel = iterations;
    remainingProbes = Long.MAX_VALUE;
    initializers = 0;
    overdue = false;
    ranAway = false;
    InternalErrors.clear();
    thread = trace.owner;
    current = trace;
    return trace;
  }

  /** The listener, for code that stands in for a probe; nobody on another thread. */
  public static Listener listener() {
    return Thread.currentThread() == thread ? listener : NOBODY;
  }

  /** Whether this thread is the traced one. */
  public static boolean isTraced() {
    return Thread.currentThread() == thread;
  }

  /** The iterations that the latest trace had left. */
  public static long fuel() {
    return fuel;
  }

  /** Whether the traced thread is inside a static initializer. */
  public static boolean isInitializing() {
    return initializers > 0;
  }

  /** For how long the open trace has ignored its time limit. Any thread may ask. */
  public static long overdueMillis() {
    Trace trace = current;
    return trace == null ? 0 : trace.interrupts() * TICK_MILLIS;
  }

  private synchronized long interrupts() {
    return interrupts;
  }

  /** Limits the method entries from now on, which bounds a recursion that has no loop. */
  public static void limitProbes(long maxCount) {
    remainingProbes = maxCount;
  }

  /** Ends the traced code at its next loop or included method. */
  public static void abort() {
    overdue = true;
  }

  /** True even if the code caught the error. */
  public boolean ranAway() {
    return ranAway || overdue;
  }

  static Runaway runaway() {
    ranAway = true;
    return new Runaway();
  }

  @Override
  public synchronized void close() {
    closed = true;
    thread = null;
    listener = NOBODY;
    current = null;
    Thread.interrupted();
  }

  /** On a busy machine, a thread that is waiting for a processor is not to blame. */
  private synchronized void interruptIfLate() {
    long used = Stopwatch.processorNanosOf(owner);
    usedAtFirstLook = usedAtFirstLook < 0 ? used : usedAtFirstLook;
    long waited = System.nanoTime() - startedAt;
    boolean isStarved =
        owner.getState() == Thread.State.RUNNABLE
            && used - usedAtFirstLook < limit * 0.8
            && waited / MOST_STARVATION < limit;
    if (!closed && waited > limit && !isStarved) {
      overdue = true;
      interrupts++;
      owner.interrupt();
    }
  }

  private static void watch() {
    while (true) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
      Trace trace = current;
      if (trace != null) {
        trace.interruptIfLate();
      }
    }
  }
}
