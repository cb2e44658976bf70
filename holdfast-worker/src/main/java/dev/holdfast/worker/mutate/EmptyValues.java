package dev.holdfast.worker.mutate;

import dev.holdfast.worker.source.Literals;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The empty values of the result types that have one. */
final class EmptyValues {
  private static final List<Class<?>> TYPES =
      Arrays.asList(
          String.class,
          List.class,
          Collection.class,
          Iterable.class,
          Set.class,
          Map.class,
          Optional.class,
          Integer.class,
          Long.class,
          Double.class,
          Boolean.class,
          Character.class);

  private static final Object[] VALUES = {
    "",
    Collections.emptyList(),
    Collections.emptyList(),
    Collections.emptyList(),
    Collections.emptySet(),
    Collections.emptyMap(),
    Optional.empty(),
    0,
    0L,
    0.0,
    false,
    '\0'
  };

  private EmptyValues() {}

  /** Negative for a type that has none. */
  static int indexOf(String className) {
    for (int i = 0; i < TYPES.size(); i++) {
      if (TYPES.get(i).getName().equals(className)) {
        return i;
      }
    }
    return -1;
  }

  static @Nullable Object get(int index) {
    return index < 0 ? null : VALUES[index];
  }

  /** Never asks a collection, which could run the program's code. */
  static boolean isEmpty(@Nullable Object value) {
    for (Object empty : VALUES) {
      if (empty == value || (Literals.isPlain(empty) && empty.equals(value))) {
        return true;
      }
    }
    return false;
  }
}
