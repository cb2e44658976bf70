package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.util.Random;
import java.util.UUID;

/** Makes up random values and UUIDs, the same ones for the same seed on every JDK. */
final class SeededDraws {
  private final Random random;

  SeededDraws(long seed) {
    random = new Random(seed);
  }

  /** The live value shows the type, and the key shows the bounds. */
  Object next(Kind kind, String key, Object live) {
    if (kind == Kind.UUID) {
      long version4 = (random.nextLong() & ~0xf000L) | 0x4000L;
      return new UUID(version4, (random.nextLong() >>> 2) | Long.MIN_VALUE).toString();
    }
    if (live instanceof Boolean) {
      return random.nextBoolean();
    }
    if (live instanceof String) {
      StringBuilder hex = new StringBuilder();
      while (hex.length() < ((String) live).length()) {
        hex.append(Character.forDigit(random.nextInt(16), 16));
      }
      return hex.toString();
    }
    String arguments = key.substring(key.indexOf('(') + 1, key.length() - 1);
    String[] bounds = arguments.isEmpty() ? new String[0] : arguments.split(", ");
    return live instanceof Integer || live instanceof Long
        ? whole(bounds, live)
        : real(key, bounds);
  }

  private Object whole(String[] bounds, Object live) {
    long value = random.nextLong();
    if (bounds.length > 0) {
      long low = bounds.length == 2 ? Long.parseLong(bounds[0]) : 0;
      value = low + Long.remainderUnsigned(value, Long.parseLong(bounds[bounds.length - 1]) - low);
    }
    return live instanceof Integer ? (Object) (int) value : (Object) value;
  }

  private double real(String key, String[] bounds) {
    double first = bounds.length == 2 ? Double.parseDouble(bounds[0]) : 0;
    double last = bounds.length == 0 ? 1 : Double.parseDouble(bounds[bounds.length - 1]);
    return key.startsWith("nextGaussian")
        ? first + last * random.nextGaussian()
        : first + (last - first) * random.nextFloat();
  }
}
