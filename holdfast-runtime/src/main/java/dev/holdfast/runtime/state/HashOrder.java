package dev.holdfast.runtime.state;

import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes hashed collections iterate as they did, where the JDK alone decides the order. */
final class HashOrder {
  private static final int DEFAULT_CAPACITY = 16;
  private static final int MAX_CAPACITY = 1 << 20;

  /** An order for what Set.of and Map.of shuffle anew in each JVM. */
  static final Comparator<Object> BY_TEXT =
      new Comparator<Object>() {
        @Override
        public int compare(Object a, Object b) {
          return text(a).compareTo(text(b));
        }
      };

  private HashOrder() {}

  /** The capacity at which a HashMap has these keys in this order; 0 if the default will do. */
  static int capacityFor(@Nullable Object[] keys) {
    for (Object key : keys) {
      if (key != null && !Types.isLiteral(key)) {
        return 0;
      }
    }
    int least = 2;
    while (keys.length > least * 3L / 4) {
      least *= 2;
    }
    if (isInBucketOrder(keys, Math.max(least, DEFAULT_CAPACITY))) {
      return 0;
    }
    for (int capacity = least; capacity <= MAX_CAPACITY; capacity *= 2) {
      if (isInBucketOrder(keys, capacity)) {
        return capacity;
      }
    }
    return 0;
  }

  private static boolean isInBucketOrder(@Nullable Object[] keys, int capacity) {
    int last = 0;
    for (Object key : keys) {
      int hash = Objects.hashCode(key);
      int bucket = (hash ^ (hash >>> 16)) & (capacity - 1);
      if (bucket < last) {
        return false;
      }
      last = bucket;
    }
    return true;
  }

  private static String text(Object plainOrEntry) {
    Object key =
        plainOrEntry instanceof Map.Entry && !(plainOrEntry instanceof Enum)
            ? ((Map.Entry<?, ?>) plainOrEntry).getKey()
            : plainOrEntry;
    return key instanceof Enum ? ((Enum<?>) key).name() : key + key.getClass().getName();
  }
}
