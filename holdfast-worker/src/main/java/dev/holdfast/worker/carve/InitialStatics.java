package dev.holdfast.worker.carve;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Detects the writes to static fields that no probe reports: by a handle, or on another thread. */
final class InitialStatics {
  private final Map<Field, @Nullable Object> initialValues = new HashMap<>();

  /** For a class whose static initializer has just ended. */
  void addClass(Class<?> type) {
    for (Field field : Members.fields(type)) {
      if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
        initialValues.put(field, Fields.get(field, null));
      }
    }
  }

  boolean isReassigned(Field field) {
    if (Modifier.isFinal(field.getModifiers())) {
      return false;
    }
    Object initial = initialValues.getOrDefault(field, Types.zero(field.getType()));
    Object current = Fields.get(field, null);
    return Literals.isPlain(initial) ? !Objects.equals(initial, current) : initial != current;
  }
}
