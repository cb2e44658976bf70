package dev.holdfast.agent.capture;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Types;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Finds the instances that a class keeps in its own static final fields, such as {@code
 * Money.ZERO}. Code compares them by identity, so a copy would not do.
 */
final class NamedInstances {
  private NamedInstances() {}

  /** Owner#NAME by instance. The class must be initialized. */
  static IdentityHashMap<Object, String> of(Class<?> type) {
    IdentityHashMap<Object, String> names = new IdentityHashMap<>(2);
    for (Class<?> owner = type; !Types.isJdk(owner); owner = owner.getSuperclass()) {
      for (Field field : Fields.staticsOf(owner)) {
        if (Modifier.isFinal(field.getModifiers()) && field.getType().isAssignableFrom(type)) {
          Object value = Fields.get(field, null);
          if (type.isInstance(value)) {
            names.putIfAbsent(value, owner.getName() + '#' + field.getName());
          }
        }
      }
    }
    // A lone instance with state is a singleton, and its state is an input.
    if (names.size() == 1 && !holdsOnlyLiterals(type)) {
      names.clear();
    }
    return names;
  }

  private static boolean holdsOnlyLiterals(Class<?> type) {
    for (Field field : Fields.of(type)) {
      Class<?> held = field.getType();
      if (!Modifier.isFinal(field.getModifiers())
          || !(held.isPrimitive() || held.isEnum() || held == String.class)) {
        return false;
      }
    }
    return !Iterable.class.isAssignableFrom(type) && !Map.class.isAssignableFrom(type);
  }
}
