package dev.holdfast.worker.trace;

import dev.holdfast.runtime.tape.Unanswered;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the probes call. A condition's slots are: it holds, it does not, its operands are equal. */
public final class Hooks {
  private static final Object[] NO_ARGUMENTS = {};

  private static final Match[] MATCHES = Match.values();

  /** An allocation uses one iteration's fuel for so many elements. */
  private static final int ELEMENTS_PER_ITERATION = 16;

  private static final int FREE_DIGITS = 40;

  private Hooks() {}

  private static boolean traced() {
    return Thread.currentThread() == Trace.thread;
  }

  public static void reach(int slot) {
    if (traced()) {
      // A recursion has no loop at which it could be stopped.
      if (Trace.overdue && Trace.initializers == 0) {
        throw Trace.runaway();
      }
      if (--Trace.remainingProbes < 0 && Trace.initializers == 0) {
        throw new ProbeLimitExceeded();
      }
      Trace.listener.reached(slot);
    }
  }

  public static void equal(int left, int right, int slot) {
    if (traced()) {
      Trace.listener.compared(slot, left, right);
      Trace.listener.reached(left == right ? slot : slot + 1);
    }
  }

  public static void less(int left, int right, int slot) {
    if (traced()) {
      Trace.listener.compared(slot, left, right);
      Trace.listener.reached(left < right ? slot : slot + 1);
      if (left == right) {
        Trace.listener.reached(slot + 2);
      }
    }
  }

  public static int compareLongs(long left, long right) {
    Trace.listener().comparing(left, right);
    return Long.compare(left, right);
  }

  public static int compareFloats(float left, float right, int unordered) {
    return compareDoubles(left, right, unordered);
  }

  public static int compareDoubles(double left, double right, int unordered) {
    Trace.listener().comparing(left, right);
    return left < right ? -1 : left > right ? 1 : left == right ? 0 : unordered;
  }

  public static void match(@Nullable Object first, @Nullable Object second, int match) {
    if (first != null && second != null && traced()) {
      Trace.listener.matching(MATCHES[match], first, second);
    }
  }

  public static void greater(int left, int right, int slot) {
    less(/* left= */ right, /* right= */ left, slot);
  }

  public static void same(@Nullable Object left, @Nullable Object right, int slot) {
    reach(left == right ? slot : slot + 1);
  }

  public static void select(int key, int table, int defaultSlot) {
    Map<Integer, Integer> slotsByKey = Sites.slotsByKey(table);
    Trace.listener().selecting(key, slotsByKey);
    reach(slotsByKey.getOrDefault(key, defaultSlot));
  }

  public static void allocate(int elements) {
    if (elements > ELEMENTS_PER_ITERATION && traced() && Trace.initializers == 0) {
      Trace.fuel -= elements / ELEMENTS_PER_ITERATION;
      loop();
    }
  }

  public static void weigh(@Nullable Object number) {
    if (number != null && number.getClass() == BigDecimal.class) {
      digits(((BigDecimal) number).scale());
      weigh(((BigDecimal) number).unscaledValue());
    } else if (number != null && number.getClass() == BigInteger.class) {
      digits(((BigInteger) number).bitLength() / 3);
    }
  }

  /** A digit costs about as much as an iteration, once there are more than a few dozen. */
  public static void digits(int count) {
    long digits = Math.abs((long) count);
    if (digits > FREE_DIGITS && traced() && Trace.initializers == 0) {
      Trace.fuel -= digits;
      loop();
    }
  }

  public static void loop() {
    // An initializer that is stopped would leave its class unusable.
    if (traced() && Trace.initializers == 0 && (--Trace.fuel < 0 || Trace.overdue)) {
      throw Trace.runaway();
    }
  }

  public static void initializing() {
    if (traced()) {
      Trace.initializers++;
      Stopwatch.pause();
      Trace.listener.initializing();
    }
  }

  public static void initialized(int method) {
    if (traced()) {
      Trace.listener.initialized(Sites.method(method));
      Trace.initializers--;
      Stopwatch.resume();
    }
  }

  public static void enter(@Nullable Object receiver, Object @Nullable [] arguments, int method) {
    if (traced()) {
      Trace.listener.entered(
          Sites.method(method), receiver, arguments == null ? NO_ARGUMENTS : arguments);
    }
  }

  public static void exit(@Nullable Object result, int method) {
    if (traced()) {
      Trace.listener.exited(Sites.method(method), result, null);
    }
  }

  public static void caught(Throwable thrown) {
    InternalErrors.recordIfInternal(thrown);
    Trace.listener().onCatch(thrown);
  }

  public static void fail(Throwable thrown, int method) {
    InternalErrors.recordIfInternal(thrown);
    if (traced()) {
      Trace.listener.onCatch(thrown);
      Trace.listener.exited(Sites.method(method), null, thrown);
    }
  }

  public static void create(@Nullable Object object) {
    if (object != null && traced()) {
      Trace.listener.created(object);
    }
  }

  public static void read(@Nullable Object object, int field) {
    if (Trace.hearsReads && object != null && traced()) {
      Trace.listener.reading(object, Sites.field(field));
    }
  }

  public static void readAll(@Nullable Object object) {
    if (object != null && traced()) {
      Trace.listener.reading(object, null);
    }
  }

  public static void write(@Nullable Object object, int field) {
    if (object != null && traced()) {
      Trace.listener.writing(object, Sites.field(field));
    }
  }

  public static void change(@Nullable Object object) {
    if (object != null && traced()) {
      Trace.listener.writing(object, null);
    }
  }

  public static void readReflectively(@Nullable Field field, @Nullable Object target) {
    if (traced()) {
      ReflectiveAccess.reportField(field, target, false);
    }
  }

  public static void writeReflectively(@Nullable Field field, @Nullable Object target) {
    if (traced()) {
      ReflectiveAccess.reportField(field, target, true);
    }
  }

  public static void readUnknownField(@Nullable Object target) {
    if (target != null && Trace.hearsReads && traced()) {
      ReflectiveAccess.reportEveryField(target, false);
    }
  }

  public static void writeUnknownField(@Nullable Object target) {
    if (target != null && traced()) {
      ReflectiveAccess.reportEveryField(target, true);
    }
  }

  public static void readGraph(@Nullable Object root) {
    if (root != null && Trace.hearsReads && traced()) {
      ReflectiveAccess.reportGraphRead(root);
    }
  }

  public static @Nullable Object walk(@Nullable Object walked) {
    return walked != null && traced() && Trace.initializers == 0
        ? Trace.listener.walking(walked)
        : walked;
  }

  public static void listThreads() {
    if (traced() && Trace.initializers == 0) {
      throw new Unanswered("A test's JVM has other threads than a worker.");
    }
  }

  public static void useFuture() {
    Trace.listener().onFutureUse();
  }

  public static void useFonts() {
    Trace.listener().usingFonts();
  }

  public static void readStatic(int field) {
    if (traced()) {
      Trace.listener.readStatic(Sites.field(field));
    }
  }

  public static void writeStatic(int field) {
    if (traced()) {
      Trace.listener.writingStatic(Sites.field(field));
    }
  }

  /** Wraps a lambda so that its calls are heard: the JVM spins its class, out of our reach. */
  public static Object lambda(Object lambda) {
    if (!traced() || Trace.initializers > 0) {
      return lambda;
    }
    return Proxy.newProxyInstance(
        lambda.getClass().getClassLoader(),
        lambda.getClass().getInterfaces(),
        (proxy, method, arguments) ->
            callLambda(lambda, proxy, method, arguments == null ? NO_ARGUMENTS : arguments));
  }

  private static @Nullable Object callLambda(
      Object lambda, Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getDeclaringClass() == Object.class && method.getName().equals("equals")) {
      return proxy == arguments[0];
    }
    method.setAccessible(true);
    Trace.listener().asking(proxy, method, arguments);
    try {
      Object result = method.invoke(lambda, arguments);
      Trace.listener().answered(proxy, result, null);
      return result;
    } catch (InvocationTargetException e) {
      Trace.listener().answered(proxy, null, e.getTargetException());
      throw e.getTargetException();
    }
  }
}
