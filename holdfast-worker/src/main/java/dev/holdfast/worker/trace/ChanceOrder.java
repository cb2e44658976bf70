package dev.holdfast.worker.trace;

import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * The order of a set or map that may differ from run to run, as it does for enum keys and {@code
 * Set.of}.
 */
public final class ChanceOrder {
  private ChanceOrder() {}

  public static boolean isIn(Object value) {
    boolean isOrdered =
        value instanceof LinkedHashSet
            || value instanceof LinkedHashMap
            || value instanceof SortedSet
            || value instanceof SortedMap
            || value instanceof EnumSet
            || value instanceof EnumMap;
    if (!(value instanceof Set || value instanceof Map)
        || isOrdered
        || !Types.isJdk(value.getClass())) {
      return false;
    }
    // Views and wrappers do not show what they rest on. A map is judged where its view is taken.
    String type = value.getClass().getName();
    boolean isSalted = type.startsWith("java.util.ImmutableCollections$");
    if (!isSalted && type.contains("$")) {
      return false;
    }
    Set<?> keys = value instanceof Map ? ((Map<?, ?>) value).keySet() : (Set<?>) value;
    return keys.size() > 1 && (isSalted || !Literals.isPlain(keys.iterator().next()));
  }

  /** A copy in the opposite order. */
  public static Object reversed(Object value) {
    if (value instanceof Set) {
      List<Object> elements = new ArrayList<>((Set<?>) value);
      Collections.reverse(elements);
      return new LinkedHashSet<>(elements);
    }
    List<Map.Entry<?, ?>> entries = new ArrayList<>(((Map<?, ?>) value).entrySet());
    Collections.reverse(entries);
    Map<Object, Object> copy = new LinkedHashMap<>();
    entries.forEach(entry -> copy.put(entry.getKey(), entry.getValue()));
    return copy;
  }
}
