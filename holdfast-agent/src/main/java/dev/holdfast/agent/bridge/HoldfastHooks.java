package dev.holdfast.agent.bridge;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What probes call. It is defined in java.lang, where every class loader and module can see it, so
 * it may mention nothing but the JDK. While nothing is being captured, a hook is one predictable
 * branch.
 */
public abstract class HoldfastHooks {
  /** A method that is not to be captured, or a probe that a capture has covered. */
  public static final byte QUIET = 0;

  /** A method that may be captured, or a probe whose next hit is news. */
  public static final byte ARMED = 1;

  /** A probe that was hit, but only outside a capture. */
  public static final byte MISSED = 2;

  /** By probe number. Final, so that the JIT compiler knows its address and length. */
  @SuppressWarnings("MutablePublicArray")
  public static final byte[] MARKS = new byte[1 << 19];

  /**
   * By switch number: the default's probe, the sorted keys, then the probe of each key. A table is
   * added before its class is defined.
   */
  public static int[][] switchTables = new int[64][];

  // Not volatile: a thread needs to see only the captures that it opened itself.
  /** How many threads have a capture open. */
  public static int capturing;

  /** How many of those threads have met a collaborator. */
  public static int talking;

  /** Set once no more secrets can be remembered. */
  public static boolean ignoresSecrets;

  @SuppressWarnings("NullAway.Init") // Set before any probe is added.
  public static HoldfastHooks listener;

  protected abstract void onMain(String @Nullable [] arguments);

  protected abstract void onInput();

  protected abstract boolean onEnter(int method);

  protected abstract void onBegin(
      @Nullable Object receiver, @Nullable Object[] arguments, int method);

  protected abstract void onExit(@Nullable Object result, int method);

  protected abstract void onThrow(Throwable thrown, int method, boolean leaves);

  protected abstract void onProbe(int probe);

  protected abstract void onCall(@Nullable Object receiver, int call, int method);

  protected abstract void onArgument(@Nullable Object argument);

  protected abstract void onAnswer(@Nullable Object answer, int call);

  protected abstract void onStaticRead(@Nullable Object value, int field);

  protected abstract void onStaticWrite(int field);

  protected abstract void onWrite(@Nullable Object target);

  protected abstract void onSecret(Object value, String name);

  /** A field or parameter with a secret's name gets this value. */
  public static void secret(@Nullable Object value, String name) {
    if (value != null && !ignoresSecrets) {
      listener.onSecret(value, name);
    }
  }

  public static void secret(long value, String name) {
    if (value >= 1000 && !ignoresSecrets) {
      listener.onSecret(value, name);
    }
  }

  public static void mainStarts(String @Nullable [] arguments) {
    listener.onMain(arguments);
  }

  public static void usesInput() {
    listener.onInput();
  }

  /** If this returns true, the probe goes on to box the arguments and call {@link #begin}. */
  public static boolean enter(int method) {
    return (capturing | MARKS[method]) != 0 && listener.onEnter(method);
  }

  public static void begin(@Nullable Object receiver, @Nullable Object[] arguments, int method) {
    listener.onBegin(receiver, arguments, method);
  }

  public static void exit(int method) {
    if (capturing != 0) {
      listener.onExit(null, method);
    }
  }

  public static void exit(int result, int method) {
    if (capturing != 0) {
      listener.onExit(result, method);
    }
  }

  public static void exit(long result, int method) {
    if (capturing != 0) {
      listener.onExit(result, method);
    }
  }

  public static void exit(float result, int method) {
    if (capturing != 0) {
      listener.onExit(result, method);
    }
  }

  public static void exit(double result, int method) {
    if (capturing != 0) {
      listener.onExit(result, method);
    }
  }

  public static void exit(@Nullable Object result, int method) {
    if (capturing != 0) {
      listener.onExit(result, method);
    }
  }

  public static void fail(Throwable thrown, int method) {
    if (capturing != 0) {
      listener.onThrow(thrown, method, true);
    }
  }

  public static void caught(Throwable thrown, int method) {
    if (talking != 0) {
      listener.onThrow(thrown, method, false);
    }
  }

  public static void call(@Nullable Object receiver, int call, int method) {
    if (talking != 0) {
      listener.onCall(receiver, call, method);
    }
  }

  public static void argument(int value) {
    if (talking != 0) {
      listener.onArgument(value);
    }
  }

  public static void argument(long value) {
    if (talking != 0) {
      listener.onArgument(value);
    }
  }

  public static void argument(float value) {
    if (talking != 0) {
      listener.onArgument(value);
    }
  }

  public static void argument(double value) {
    if (talking != 0) {
      listener.onArgument(value);
    }
  }

  public static void argument(@Nullable Object value) {
    if (talking != 0) {
      listener.onArgument(value);
    }
  }

  public static void answer(int call) {
    if (talking != 0) {
      listener.onAnswer(null, call);
    }
  }

  public static void answer(int value, int call) {
    if (talking != 0) {
      listener.onAnswer(value, call);
    }
  }

  public static void answer(long value, int call) {
    if (talking != 0) {
      listener.onAnswer(value, call);
    }
  }

  public static void answer(float value, int call) {
    if (talking != 0) {
      listener.onAnswer(value, call);
    }
  }

  public static void answer(double value, int call) {
    if (talking != 0) {
      listener.onAnswer(value, call);
    }
  }

  public static void answer(@Nullable Object value, int call) {
    if (talking != 0) {
      listener.onAnswer(value, call);
    }
  }

  public static void readStatic(int value, int field) {
    if (capturing != 0) {
      listener.onStaticRead(value, field);
    }
  }

  public static void readStatic(long value, int field) {
    if (capturing != 0) {
      listener.onStaticRead(value, field);
    }
  }

  public static void readStatic(float value, int field) {
    if (capturing != 0) {
      listener.onStaticRead(value, field);
    }
  }

  public static void readStatic(double value, int field) {
    if (capturing != 0) {
      listener.onStaticRead(value, field);
    }
  }

  public static void readStatic(@Nullable Object value, int field) {
    if (capturing != 0) {
      listener.onStaticRead(value, field);
    }
  }

  public static void writeStatic(int field) {
    if (capturing != 0) {
      listener.onStaticWrite(field);
    }
  }

  public static void write(@Nullable Object target) {
    if (capturing != 0) {
      listener.onWrite(target);
    }
  }

  public static void hit(int probe) {
    byte mark = MARKS[probe];
    if (mark != QUIET && (mark == ARMED || capturing != 0)) {
      listener.onProbe(probe);
    }
  }

  // A branch repeats its test here, since a probe on each of its edges would need new frames.

  public static void equal(int left, int right, int probes) {
    hit(left == right ? probes : probes + 1);
  }

  public static void less(int left, int right, int probes) {
    hit(left < right ? probes : probes + 1);
  }

  public static void greater(int left, int right, int probes) {
    hit(left > right ? probes : probes + 1);
  }

  public static void same(@Nullable Object left, @Nullable Object right, int probes) {
    hit(left == right ? probes : probes + 1);
  }

  /** For a switch whose keys are consecutive. */
  public static void tableSwitch(int key, int switchNumber) {
    int[] table = switchTables[switchNumber];
    int keyCount = table.length / 2;
    boolean isCase = key >= table[1] && key <= table[keyCount];
    hit(table[isCase ? 1 + keyCount + (key - table[1]) : 0]);
  }

  public static void lookupSwitch(int key, int switchNumber) {
    int[] table = switchTables[switchNumber];
    int keyCount = table.length / 2;
    int index = Arrays.binarySearch(table, 1, 1 + keyCount, key);
    hit(table[index < 0 ? 0 : index + keyCount]);
  }
}
