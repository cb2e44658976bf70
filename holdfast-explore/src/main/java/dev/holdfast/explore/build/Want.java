package dev.holdfast.explore.build;

import dev.holdfast.explore.values.Values;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A type that a value is wanted of, with no type variable or wildcard left in it. */
public final class Want {
  /** How its values come about. */
  enum Sort {
    LITERAL,
    ARRAY,
    CONTAINER,
    MAP,
    /** So wide that values of many sorts fit, as with Object or Comparable. */
    WIDE,
    OBJECT
  }

  public final Type type;
  public final Class<?> erased;

  final Class<?> boxed;
  final Sort sort;

  /** Its type arguments, or an array's component. */
  final List<Want> parts;

  /** Filled in by the catalog, on first use. */
  @Nullable Makers makers;

  Want(Type type, List<Want> parts) {
    this.type = type;
    this.parts = parts;
    erased = Types.erase(type);
    boxed = Types.box(erased);
    if (Values.canMake(erased)) {
      sort = Sort.LITERAL;
    } else if (erased.isArray()) {
      sort = Sort.ARRAY;
    } else if (erased.isAssignableFrom(String.class) || erased == Number.class) {
      sort = Sort.WIDE;
    } else if (!Container.Form.fitting(erased).isEmpty()) {
      sort = Map.class.isAssignableFrom(erased) ? Sort.MAP : Sort.CONTAINER;
    } else {
      sort = Sort.OBJECT;
    }
  }

  /** Whether the compiler is likely to take the other's type arguments for these. */
  boolean agreesWith(Want other) {
    return parts.isEmpty() || other.parts.isEmpty() || parts.equals(other.parts);
  }
}
