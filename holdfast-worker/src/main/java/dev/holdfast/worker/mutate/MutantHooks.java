package dev.holdfast.worker.mutate;

import static dev.holdfast.worker.mutate.Mutants.NONE;
import static dev.holdfast.worker.mutate.Mutants.choose;
import static dev.holdfast.worker.mutate.Mutants.isIdle;

import org.jspecify.annotations.Nullable;

/** What mutated instructions call. Each gives what the real code would, or a mutant's answer. */
public final class MutantHooks {
  /** The variants of a condition, as bits. */
  private static final int NEGATED = 1;

  private static final int BOUNDARY = 2;
  private static final int ALWAYS = 4;
  private static final int NEVER = 8;

  private MutantHooks() {}

  public static boolean equal(int left, int right, int point) {
    return isIdle(point) ? left == right : decide(left == right, false, point);
  }

  public static boolean less(int left, int right, int point) {
    return isIdle(point) ? left < right : decide(left < right, left == right, point);
  }

  public static boolean greater(int left, int right, int point) {
    return isIdle(point) ? left > right : decide(left > right, left == right, point);
  }

  public static boolean same(@Nullable Object left, @Nullable Object right, int point) {
    return isIdle(point) ? left == right : decide(left == right, false, point);
  }

  private static boolean decide(boolean holds, boolean atBoundary, int point) {
    int differing = NEGATED | (atBoundary ? BOUNDARY : 0) | (holds ? NEVER : ALWAYS);
    return holds == (choose(point, differing) == NONE);
  }

  /** The operation is named by the JVM's opcode for ints, whatever the operands' type. */
  public static int compute(int left, int right, int operation, int point) {
    int real = Arithmetic.apply(operation, left, right);
    if (isIdle(point)) {
      return real;
    }
    int other = Arithmetic.counterpart(operation);
    boolean differs =
        Arithmetic.dividesByZero(other, right) || Arithmetic.apply(other, left, right) != real;
    return replaces(differs, point) ? Arithmetic.apply(other, left, right) : real;
  }

  public static long compute(long left, long right, int operation, int point) {
    long real = Arithmetic.apply(operation, left, right);
    if (isIdle(point)) {
      return real;
    }
    int other = Arithmetic.counterpart(operation);
    boolean differs =
        Arithmetic.dividesByZero(other, right) || Arithmetic.apply(other, left, right) != real;
    return replaces(differs, point) ? Arithmetic.apply(other, left, right) : real;
  }

  public static long compute(long left, int distance, int shift, int point) {
    return compute(left, (long) distance, shift, point);
  }

  public static double compute(double left, double right, int operation, int point) {
    double real = Arithmetic.apply(operation, left, right);
    return isIdle(point)
        ? real
        : either(real, Arithmetic.apply(Arithmetic.counterpart(operation), left, right), point);
  }

  /** A double has digits enough for one operation on floats to round the same way. */
  public static float compute(float left, float right, int operation, int point) {
    return (float) compute((double) left, (double) right, operation, point);
  }

  public static int either(int real, int other, int point) {
    return replaces(real != other, point) ? other : real;
  }

  public static long either(long real, long other, int point) {
    return replaces(real != other, point) ? other : real;
  }

  public static float either(float real, float other, int point) {
    return replaces(Float.compare(real, other) != 0, point) ? other : real;
  }

  public static double either(double real, double other, int point) {
    return replaces(Double.compare(real, other) != 0, point) ? other : real;
  }

  /** A boolean result's variants are false and true. */
  public static boolean truth(boolean real, int point) {
    return real == (isIdle(point) || choose(point, real ? 1 : 2) == NONE);
  }

  /** An object result's variants are null and, where its type has one, an empty value. */
  public static @Nullable Object result(@Nullable Object real, int emptyIndex, int point) {
    if (isIdle(point)) {
      return real;
    }
    Object empty = EmptyValues.get(emptyIndex);
    int differing = (real == null ? 0 : 1) | (empty == null || EmptyValues.isEmpty(real) ? 0 : 2);
    int variant = choose(point, differing);
    return variant == NONE ? real : variant == 0 ? null : empty;
  }

  public static boolean skips(int point) {
    return replaces(true, point);
  }

  private static boolean replaces(boolean differs, int point) {
    return !isIdle(point) && differs && choose(point, 1) != NONE;
  }
}
