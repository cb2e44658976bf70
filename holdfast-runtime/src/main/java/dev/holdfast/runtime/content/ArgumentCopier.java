package dev.holdfast.runtime.content;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Maker;
import dev.holdfast.runtime.state.Types;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes a deep copy of an argument, which later changes to the original do not reach. Unlike a
 * snapshot, it needs no access to the JDK's internals, so it works alike in a worker and a test.
 * Immutable values, mocks, lambdas and resources are shared with the original.
 */
public final class ArgumentCopier {
  private static final int MAX_OBJECT_COUNT = 20_000;
  private static final int MAX_DEPTH = 40;

  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

  public @Nullable Object copy(@Nullable Object original) {
    return copy(original, Object.class, 0);
  }

  /** Whether {@code object} is one of the mutable objects that the copied values lead to. */
  public boolean hasCopied(Object object) {
    return copies.containsKey(object);
  }

  private @Nullable Object copy(@Nullable Object original, Class<?> requiredType, int depth) {
    if (original == null
        || Types.isLiteral(original)
        || original instanceof Enum
        || PropertyReader.isGenerated(original.getClass())
        || depth > MAX_DEPTH
        || copies.size() > MAX_OBJECT_COUNT) {
      return original;
    }
    Object copy = copies.get(original);
    if (copy == null) {
      // Ends a cycle through an object that can be created only after its parts.
      copies.put(original, original);
      try {
        copy = createCopy(original, depth + 1);
      } catch (RuntimeException | ReflectiveOperationException | LinkageError notCopyable) {
        copy = original;
      }
      copies.put(original, copy);
    }
    return requiredType.isInstance(copy) ? copy : original;
  }

  @SuppressWarnings({
    "JavaUtilDate",
    "JdkObsolete",
    "UnnecessaryStringBuilder"
  }) // The program's types.
  private Object createCopy(Object original, int depth) throws ReflectiveOperationException {
    Class<?> type = original.getClass();
    if (type.isArray()) {
      return copyArray(original, depth);
    } else if (Types.isStateInFields(type)) {
      return original instanceof AutoCloseable ? original : copyFields(original, depth);
    } else if (original instanceof Map) {
      return copyMap((Map<?, ?>) original, depth);
    } else if (original instanceof Collection) {
      return copyCollection((Collection<?>) original, depth);
    } else if (original instanceof Optional) {
      return ((Optional<?>) original).map(value -> copy(value, Object.class, depth));
    } else if (original instanceof Date) {
      return ((Date) original).clone();
    } else if (original instanceof Calendar) {
      return ((Calendar) original).clone();
    } else if (original instanceof StringBuilder) {
      return new StringBuilder((StringBuilder) original);
    } else if (original instanceof StringBuffer) {
      return new StringBuffer((StringBuffer) original);
    }
    if (type == ByteArrayInputStream.class) {
      return new ByteArrayInputStream(ByteSources.readRemaining((ByteArrayInputStream) original));
    }
    return original instanceof ByteBuffer
        ? ByteBuffer.wrap(ByteSources.readRemaining((ByteBuffer) original))
        : original;
  }

  private Object copyArray(Object array, int depth) {
    Class<?> componentType = array.getClass().getComponentType();
    int length = Array.getLength(array);
    Object copy = Array.newInstance(componentType, length);
    System.arraycopy(array, 0, copy, 0, length);
    copies.put(array, copy);
    for (int i = 0; i < length && !componentType.isPrimitive(); i++) {
      Array.set(copy, i, copy(Array.get(array, i), componentType, depth));
    }
    return copy;
  }

  private Object copyFields(Object original, int depth) {
    Class<?> type = original.getClass();
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    Object blank = Types.isRecord(type) ? null : Maker.object(type, values);
    copies.put(original, blank == null ? original : blank);
    for (Field field : Fields.of(type)) {
      values.put(
          Fields.key(type, field), copy(Fields.get(field, original), field.getType(), depth));
    }
    if (blank == null) {
      return Maker.object(type, values);
    }
    values.forEach((key, value) -> Maker.set(blank, key, value));
    return blank;
  }

  private Object copyMap(Map<?, ?> original, int depth) throws ReflectiveOperationException {
    Map<@Nullable Object, @Nullable Object> copy =
        original instanceof SortedMap
            ? new TreeMap<>(getComparator(original))
            : createEmpty(original, new LinkedHashMap<>());
    copies.put(original, copy);
    // Keys are shared: the hash code of a copy would need all its fields first.
    original.forEach((key, value) -> copy.put(key, copy(value, Object.class, depth)));
    return copy;
  }

  private Object copyCollection(Collection<?> original, int depth)
      throws ReflectiveOperationException {
    Collection<@Nullable Object> copy =
        original instanceof SortedSet
            ? new TreeSet<>(getComparator(original))
            : createEmpty(
                original, original instanceof Set ? new LinkedHashSet<>() : new ArrayList<>());
    for (Object element : original) {
      copy.add(copy(element, Object.class, depth));
    }
    return copy;
  }

  @SuppressWarnings("unchecked")
  private static @Nullable Comparator<@Nullable Object> getComparator(Object sorted) {
    return (Comparator<@Nullable Object>)
        (sorted instanceof SortedMap
            ? ((SortedMap<?, ?>) sorted).comparator()
            : ((SortedSet<?>) sorted).comparator());
  }

  /**
   * An instance of the original's class, which a field may be declared with, or {@code general}.
   */
  @SuppressWarnings("unchecked")
  private static <T> T createEmpty(Object original, T general) throws ReflectiveOperationException {
    Class<?> type = original.getClass();
    for (Constructor<?> constructor : type.getConstructors()) {
      if (constructor.getParameterCount() == 0
          && Modifier.isPublic(type.getModifiers())
          && !type.isInstance(general)) {
        Object empty = constructor.newInstance();
        boolean isEmpty =
            empty instanceof Map
                ? ((Map<?, ?>) empty).isEmpty()
                : ((Collection<?>) empty).isEmpty();
        return isEmpty ? (T) empty : general;
      }
    }
    return general;
  }
}
