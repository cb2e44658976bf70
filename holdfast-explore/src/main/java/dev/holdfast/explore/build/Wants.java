package dev.holdfast.explore.build;

import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Gives each type its one {@link Want}. A type variable stands for the same class everywhere. */
final class Wants {
  private static final Class<?>[] STAND_INS = {String.class, Integer.class, TimeUnit.class};
  private static final int DEEPEST = 4;

  private final Map<List<Object>, Want> known = new HashMap<>();
  private final Access access;

  Wants(Access access) {
    this.access = access;
  }

  Want of(Type type) {
    return of(type, 0);
  }

  private Want of(Type type, int depth) {
    List<Want> parts = new ArrayList<>();
    Class<?> erased = Types.erase(type);
    if (type instanceof WildcardType) {
      WildcardType wildcard = (WildcardType) type;
      Type[] lower = wildcard.getLowerBounds();
      return of(
          lower.length > 0
              ? lower[0]
              : erased == Object.class ? String.class : wildcard.getUpperBounds()[0],
          depth);
    } else if (type instanceof TypeVariable) {
      return of(standInFor((TypeVariable<?>) type), depth);
    } else if (erased.isArray()) {
      parts.add(
          of(
              type instanceof GenericArrayType
                  ? ((GenericArrayType) type).getGenericComponentType()
                  : erased.getComponentType(),
              depth));
      erased = Types.arrayOf(parts.get(0).erased);
    } else if (type instanceof ParameterizedType && depth < DEEPEST) {
      Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
      for (int i = 0; i < arguments.length; i++) {
        // A bare wildcard has the bounds of the variable that it fills.
        boolean isBare = arguments[i] instanceof WildcardType && "?".equals("" + arguments[i]);
        parts.add(of(isBare ? erased.getTypeParameters()[i] : arguments[i], depth + 1));
      }
    }
    Class<?> raw = erased;
    boolean isPlain =
        raw.isArray()
            || parts.isEmpty()
            || !parts.stream().allMatch(part -> access.canName(part.erased));
    return known.computeIfAbsent(
        Arrays.asList(raw, parts),
        key ->
            new Want(
                isPlain
                    ? raw
                    : Types.parameterized(
                        raw, parts.stream().map(part -> part.type).toArray(Type[]::new)),
                parts));
  }

  private static Class<?> standInFor(TypeVariable<?> variable) {
    for (Class<?> standIn : STAND_INS) {
      if (Arrays.stream(variable.getBounds())
          .allMatch(bound -> Types.erase(bound).isAssignableFrom(standIn))) {
        return standIn;
      }
    }
    return Types.erase(variable);
  }
}
