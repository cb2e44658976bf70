package dev.holdfast.runtime.content;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Maker;
import dev.holdfast.runtime.state.Types;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the parts of an object that a pattern names. */
public final class PropertyReader {
  /** Starts the name of a private field, which a refactoring may change. */
  public static final String PRIVATE_PREFIX = "#";

  private PropertyReader() {}

  /** Whether this is the class of a lambda, a proxy or a mock. */
  public static boolean isGenerated(Class<?> type) {
    return type.isSynthetic() || Types.isProxy(type);
  }

  /** The method {@code getName}, {@code isName} or {@code name}, or else the field {@code name}. */
  public static @Nullable Member findAccessor(Class<?> type, String name) {
    String capitalized = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    for (String methodName : Arrays.asList("get" + capitalized, "is" + capitalized, name)) {
      Method method = findMethod(type, methodName);
      if (method != null) {
        return method;
      }
    }
    Field field = Fields.find(type, name);
    return field == null || Modifier.isPrivate(field.getModifiers()) ? null : field;
  }

  private static @Nullable Method findMethod(@Nullable Class<?> type, String name) {
    if (type == null) {
      return null;
    }
    // Reflection cannot call a method through one of the JDK's implementation classes.
    if (!Types.isJdk(type)
        || (Modifier.isPublic(type.getModifiers()) && type.getName().startsWith("java"))) {
      for (Method method : type.getDeclaredMethods()) {
        boolean isCallable =
            Types.isJdk(type)
                ? Modifier.isPublic(method.getModifiers())
                : !Modifier.isPrivate(method.getModifiers());
        if (method.getName().equals(name)
            && method.getParameterCount() == 0
            && isCallable
            && method.getReturnType() != void.class
            && !Modifier.isStatic(method.getModifiers())) {
          return method;
        }
      }
    }
    Method inherited = findMethod(type.getSuperclass(), name);
    for (Class<?> implemented : type.getInterfaces()) {
      inherited = inherited == null ? findMethod(implemented, name) : inherited;
    }
    return inherited;
  }

  /**
   * The value of a property.
   *
   * @throws ReflectiveOperationException if there is no such property, or its accessor throws
   */
  public static @Nullable Object read(Object owner, String name)
      throws ReflectiveOperationException {
    if (name.startsWith(PRIVATE_PREFIX)) {
      return Fields.get(
          Maker.field(owner.getClass(), name.substring(PRIVATE_PREFIX.length())), owner);
    }
    Member accessor = findAccessor(owner.getClass(), name);
    if (accessor == null) {
      throw new NoSuchMethodException(owner.getClass().getName() + " has no property " + name);
    } else if (accessor instanceof Field) {
      return Fields.get((Field) accessor, owner);
    }
    if (!Types.isJdk(accessor.getDeclaringClass())) {
      ((Method) accessor).setAccessible(true);
    }
    return ((Method) accessor).invoke(owner);
  }

  /** Whether a pattern that omits this field requires it to be {@link #isUnset unset}. */
  public static boolean isPublicProperty(Class<?> type, Field field) {
    Member accessor =
        field.isSynthetic() || Modifier.isTransient(field.getModifiers())
            ? null
            : findAccessor(type, field.getName());
    return accessor != null && Modifier.isPublic(accessor.getModifiers());
  }

  /** Whether the field has the value that it starts with, or an empty collection or Optional. */
  public static boolean isUnset(Object owner, Field field) {
    Object value = unwrap(Fields.get(field, owner));
    if (value == null || field.getType().isPrimitive()) {
      return value == null || value.equals(Array.get(Array.newInstance(field.getType(), 1), 0));
    }
    Collection<?> elements = findElements(value);
    return elements != null && elements.isEmpty();
  }

  /** An Optional stands for its value or for null. */
  public static @Nullable Object unwrap(@Nullable Object value) {
    return value instanceof Optional ? ((Optional<?>) value).orElse(null) : value;
  }

  /** The elements of a collection or array, or the entries of a map; null for any other value. */
  public static @Nullable Collection<?> findElements(Object value) {
    if (isGenerated(value.getClass())) {
      return null;
    } else if (value instanceof Map) {
      return ((Map<?, ?>) value).entrySet();
    } else if (!value.getClass().isArray()) {
      return value instanceof Collection ? (Collection<?>) value : null;
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < Array.getLength(value); i++) {
      elements.add(Array.get(value, i));
    }
    return elements;
  }
}
