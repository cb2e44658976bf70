package dev.holdfast.runtime.state;

import java.util.Random;

/** Recovers the seed from which a {@link Random} would give the numbers that it gives next. */
final class Seeds {
  // From the specification of java.util.Random.
  private static final long MULTIPLIER = 0x5DEECE66DL;
  private static final long ADDEND = 0xBL;
  private static final long MASK = (1L << 48) - 1;
  private static final long INVERSE = 0xDFE05BCB1365L;

  private Seeds() {}

  static long fromState(long state) {
    return (state ^ MULTIPLIER) & MASK;
  }

  /** For tests, where java.base is closed: draws two numbers, solves for the state, and rewinds. */
  static long of(Random random) {
    long high = Integer.toUnsignedLong(random.nextInt()) << 16;
    int second = random.nextInt();
    long state = high;
    while ((int) ((state * MULTIPLIER + ADDEND) >>> 16) != second && state < (high | 0xffff)) {
      state++;
    }
    long seed = fromState((state - ADDEND) * INVERSE);
    random.setSeed(seed);
    return seed;
  }
}
