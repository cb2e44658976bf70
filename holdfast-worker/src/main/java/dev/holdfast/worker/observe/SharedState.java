package dev.holdfast.worker.observe;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.trace.ProgramLoader;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Knows which objects static fields hold, so that a change to one is known to outlive a test. */
final class SharedState {
  /** Further into a library lie its buffers and caches, which no test should have to put back. */
  private static final int NEAR = 2;

  private static final int MOST_OBJECTS_A_FIELD = 2_000;

  private final Predicate<String> isIncluded;
  private final IdentityHashMap<Object, Holding> holdings = new IdentityHashMap<>();

  /** Spares most objects an identity hash code, which is slow to make. */
  private final ClassValue<boolean[]> isClassHeld =
      new ClassValue<boolean[]>() {
        @Override
        protected boolean[] computeValue(Class<?> type) {
          return new boolean[1];
        }
      };

  SharedState(Predicate<String> isIncluded) {
    this.isIncluded = isIncluded;
  }

  boolean mayHold(Object object) {
    return isClassHeld.get(object.getClass())[0];
  }

  @Nullable Field holderOf(Object object) {
    Holding holding = mayHold(object) ? holdings.get(object) : null;
    return holding == null ? null : holding.field;
  }

  /** Whether it is a static field's own object or a part of that, and not a cache's entry. */
  boolean isNearField(Object object) {
    Holding holding = mayHold(object) ? holdings.get(object) : null;
    return holding != null && holding.depth <= NEAR;
  }

  void noteRead(Field field) {
    Object value = Fields.get(field, null);
    if (!Literals.isPlain(value)
        && (!isNearField(Objects.requireNonNull(value)) || value instanceof ThreadLocal)) {
      survey(field);
    }
  }

  /** Finds what the field leads to now. */
  void survey(Field field) {
    boolean isOwn = isIncluded.test(field.getDeclaringClass().getName());
    IdentityHashMap<Object, Integer> depths = new IdentityHashMap<>();
    Deque<Object> pending = new ArrayDeque<>();
    offer(Collections.singleton(Fields.get(field, null)), 0, depths, pending);
    for (Object next; (next = pending.poll()) != null; ) {
      int depth = Objects.requireNonNull(depths.get(next));
      Class<?> type = next.getClass();
      holdings.merge(
          next,
          new Holding(field, depth),
          (old, now) -> old.depth <= NEAR || old.depth <= now.depth ? old : now);
      isClassHeld.get(type)[0] = true;
      if (type == ThreadLocal.class) {
        // A subclass would run the program's code to make a first value.
        Object current = ((ThreadLocal<?>) next).get();
        offer(Collections.singleton(current), depth, depths, pending);
        offer(
            current instanceof Object[] ? contentsOf(current) : Collections.emptySet(),
            depth,
            depths,
            pending);
      } else if (!ProgramLoader.loaded(type)) {
        offer(isOwn ? contentsOf(next) : Collections.emptySet(), depth + NEAR + 1, depths, pending);
      } else if (depth < NEAR || (isOwn && isIncluded.test(type.getName()))) {
        for (Field part : Fields.of(type)) {
          offer(Collections.singleton(Fields.get(part, next)), depth + 1, depths, pending);
        }
      }
    }
  }

  private static void offer(
      Collection<?> values,
      int depth,
      IdentityHashMap<Object, Integer> depths,
      Deque<Object> pending) {
    for (Object value : values) {
      if (depths.size() >= MOST_OBJECTS_A_FIELD) {
        return;
      } else if (!Literals.isPlain(value) && depths.putIfAbsent(value, depth) == null) {
        pending.add(value);
      }
    }
  }

  private static Collection<?> contentsOf(Object jdkObject) {
    try {
      if (jdkObject instanceof Object[]) {
        return Arrays.asList((Object[]) jdkObject);
      } else if (jdkObject instanceof AtomicReference) {
        return Collections.singleton(((AtomicReference<?>) jdkObject).get());
      }
      Object elements = jdkObject instanceof Map ? ((Map<?, ?>) jdkObject).values() : jdkObject;
      return elements instanceof Collection
          ? ((Collection<?>) elements)
              .stream().limit(MOST_OBJECTS_A_FIELD).collect(Collectors.toList())
          : Collections.emptySet();
    } catch (RuntimeException viewIsStale) {
      return Collections.emptySet();
    }
  }

  private static final class Holding {
    final Field field;
    final int depth;

    Holding(Field field, int depth) {
      this.field = field;
      this.depth = depth;
    }
  }
}
