package dev.holdfast.worker.idle;

import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;

/**
 * What the rewritten JDK classes call. {@link JdkWaits} defines a copy of it in java.lang and sets
 * that copy's fields, so it may mention nothing but the JDK.
 */
@SuppressWarnings("NullAway.Init")
public final class TimeBridge {
  public static LongSupplier offsetNanos;
  public static LongUnaryOperator onPark;
  public static Runnable onParkEnd;
  public static Consumer<Object> onUnpark;
  public static ObjLongConsumer<Object> onWait;

  private TimeBridge() {}

  public static long nanoTime() {
    return System.nanoTime() + offsetNanos.getAsLong();
  }

  public static long currentTimeMillis() {
    return System.currentTimeMillis() + offsetNanos.getAsLong() / 1_000_000;
  }

  /** Takes the arguments of Unsafe.park, and returns the relative time to park for instead. */
  public static long beforePark(boolean isAbsolute, long time) {
    if (!isAbsolute) {
      return onPark.applyAsLong(time);
    }
    long now = currentTimeMillis();
    return onPark.applyAsLong(time <= now ? -1 : TimeUnit.MILLISECONDS.toNanos(time - now));
  }

  public static void afterPark() {
    onParkEnd.run();
  }

  public static void beforeUnpark(Object thread) {
    onUnpark.accept(thread);
  }

  public static void waitOn(Object monitor, long millis) {
    onWait.accept(monitor, millis);
  }

  public static void waitOn(Object monitor, long millis, int nanos) {
    waitOn(monitor, nanos > 0 && millis < Long.MAX_VALUE ? millis + 1 : millis);
  }
}
