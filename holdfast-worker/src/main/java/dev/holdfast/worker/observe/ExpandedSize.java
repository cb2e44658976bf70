package dev.holdfast.worker.observe;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.trace.ProgramLoader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how many elements {@code toString} would print. The JDK prints a shared container once
 * for each reference to it, which can take exponential time in code that no probe can stop.
 */
final class ExpandedSize {
  private static final int MAX_ELEMENTS = 1_000_000;
  private static final int MAX_PROGRAM_OBJECTS = 200;

  /** Bounds the cost for a large graph without sharing, whose text grows only linearly. */
  private static final int MAX_DISTINCT_ELEMENTS = 5_000;

  private final Deque<Object> pending = new ArrayDeque<>();
  private final Set<Object> programObjects = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Object> containers = Collections.newSetFromMap(new IdentityHashMap<>());
  private long repeatedElementCount;
  private long distinctElementCount;

  private ExpandedSize() {}

  static boolean isTooLarge(@Nullable Object root) {
    ExpandedSize size = new ExpandedSize();
    size.enqueue(root);
    try {
      while (!size.pending.isEmpty() && size.repeatedElementCount <= MAX_ELEMENTS) {
        size.expand(size.pending.removeLast());
      }
    } catch (RuntimeException viewIsStale) {
      return false;
    }
    return size.repeatedElementCount > MAX_ELEMENTS;
  }

  private void expand(Object value) {
    if (ProgramLoader.loaded(value.getClass())) {
      // Its own toString has probes, so only the containers in its fields matter.
      if (programObjects.size() < MAX_PROGRAM_OBJECTS && programObjects.add(value)) {
        Fields.of(value.getClass()).forEach(field -> enqueue(Fields.get(field, value)));
      }
      return;
    }
    Collection<?> elements = getElements(value);
    if (elements.isEmpty()) {
      return;
    }
    if (containers.contains(value)) {
      repeatedElementCount += elements.size();
      elements.forEach(this::enqueue);
    } else if (distinctElementCount + elements.size() <= MAX_DISTINCT_ELEMENTS) {
      distinctElementCount += elements.size();
      containers.add(value);
      elements.forEach(this::enqueue);
    }
  }

  private static Collection<?> getElements(Object value) {
    if (value instanceof Object[]) {
      return Arrays.asList((Object[]) value);
    } else if (value instanceof Optional) {
      return Collections.singleton(((Optional<?>) value).orElse(null));
    } else if (!value.getClass().getName().startsWith("java.util.")) {
      return Collections.emptyList();
    } else if (value instanceof Map) {
      return ((Map<?, ?>) value).values();
    }
    return value instanceof Collection ? (Collection<?>) value : Collections.emptyList();
  }

  private void enqueue(@Nullable Object value) {
    if (value != null && !Literals.isPlain(value)) {
      pending.add(value);
    }
  }
}
