package dev.holdfast.runtime.state;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Remembers the contents of objects and of all that they hold, to put them back in place. */
public final class Memento {
  /** A singleton can lead to a whole framework; the nearest objects are the ones that matter. */
  private static final int MOST_OBJECTS_PER_ROOT = 100_000;

  /** Every class has a logger, and behind it is much state that no test means to put back. */
  private static final String[] MACHINERY = {
    "org.slf4j.",
    "ch.qos.logback.",
    "org.apache.logging.",
    "org.apache.log4j.",
    "org.apache.commons.logging.",
    "org.jboss.logging.",
    "org.mockito."
  };

  private static final ClassValue<Boolean> SKIPPED =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Thread.class.isAssignableFrom(type)
              || ClassLoader.class.isAssignableFrom(type)
              || Arrays.stream(MACHINERY).anyMatch(type.getName()::startsWith);
        }
      };

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Runnable> fieldSteps = new ArrayList<>();
  private final Deque<Runnable> holderSteps = new ArrayDeque<>();

  public void save(@Nullable Object root) {
    Deque<Object> pending = new ArrayDeque<>();
    offer(root, pending);
    for (int i = 0; i < MOST_OBJECTS_PER_ROOT && !pending.isEmpty(); i++) {
      Object live = pending.remove();
      saveFields(live, pending);
      saveContents(live, pending);
    }
  }

  /** Puts back whatever changed, then forgets it all. */
  public void restore() {
    // Keys need their fields before they are hashed; overrides of add may change fields again.
    fieldSteps.forEach(Runnable::run);
    holderSteps.forEach(Runnable::run);
    fieldSteps.forEach(Runnable::run);
    fieldSteps.clear();
    holderSteps.clear();
    seen.clear();
  }

  private void offer(@Nullable Object live, Deque<Object> pending) {
    if (live != null && !Types.isLiteral(live) && !SKIPPED.get(live.getClass()) && seen.add(live)) {
      pending.add(live);
    }
  }

  private void saveFields(Object live, Deque<Object> pending) {
    boolean isRecord = Types.isRecord(live.getClass());
    for (Field field : Fields.of(live.getClass())) {
      Object value = Fields.get(field, live);
      offer(value, pending);
      if (!isRecord) {
        fieldSteps.add(
            () -> {
              Object now = Fields.get(field, live);
              if (field.getType().isPrimitive() ? !Objects.equals(now, value) : now != value) {
                Fields.set(field, live, value);
              }
            });
      }
    }
  }

  private void saveContents(Object live, Deque<Object> pending) {
    Holder holder = Holder.of(live);
    if (holder == null) {
      return;
    }
    Object contents;
    try {
      contents = holder.read(live);
    } catch (RuntimeException e) {
      return; // Such as a stale sublist, which the program could not read either.
    }
    if (contents instanceof Object[]) {
      for (Object element : (Object[]) contents) {
        offer(element, pending);
      }
    }
    holderSteps.push(
        () -> {
          try {
            holder.update(live, contents);
          } catch (UnsupportedOperationException | ConcurrentModificationException view) {
            // A view follows the collection behind it, which has a step of its own.
          }
        });
  }
}
