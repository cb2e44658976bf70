package dev.holdfast.worker.source;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The parts of Java's type rules that writing a test needs. */
public final class Types {
  private static final List<Class<?>> WIDENING =
      Arrays.asList(byte.class, short.class, int.class, long.class, float.class, double.class);

  private Types() {}

  /** Loads a class by the name that {@link Class#getName()} gives, without initializing it. */
  public static Class<?> load(String name, ClassLoader loader) throws ClassNotFoundException {
    return dev.holdfast.runtime.state.Types.named(name, loader);
  }

  public static Class<?> erase(Type type) {
    if (type instanceof Class) {
      return (Class<?>) type;
    } else if (type instanceof ParameterizedType) {
      return (Class<?>) ((ParameterizedType) type).getRawType();
    } else if (type instanceof GenericArrayType) {
      return arrayOf(erase(((GenericArrayType) type).getGenericComponentType()));
    } else if (type instanceof TypeVariable) {
      return erase(((TypeVariable<?>) type).getBounds()[0]);
    }
    return erase(((WildcardType) type).getUpperBounds()[0]);
  }

  public static Class<?> arrayOf(Class<?> component) {
    return Array.newInstance(component, 0).getClass();
  }

  public static Class<?> box(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }

  public static Class<?> unbox(Class<?> type) {
    return type.isPrimitive() ? type : MethodType.methodType(type).unwrap().returnType();
  }

  /** The value that a field of this type starts with. */
  public static @Nullable Object zero(Class<?> type) {
    return type.isPrimitive() && type != void.class
        ? Array.get(Array.newInstance(type, 1), 0)
        : null;
  }

  public static boolean isJdk(Class<?> type) {
    return dev.holdfast.runtime.state.Types.isJdk(type);
  }

  public static String packageOf(Class<?> type) {
    return type.getName().substring(0, Math.max(0, type.getName().lastIndexOf('.')));
  }

  /** Whether an argument of one type may be passed for the other, with boxing or widening. */
  public static boolean converts(Class<?> from, Class<?> to) {
    if (!to.isPrimitive()) {
      return to.isAssignableFrom(box(from));
    }
    Class<?> number = unbox(from);
    int rank = WIDENING.indexOf(number == char.class ? int.class : number);
    return number == to || (rank >= 0 && rank <= WIDENING.indexOf(to));
  }

  /** The class, its superclasses, then their interfaces. */
  public static List<Class<?>> supertypes(Class<?> type) {
    Set<Class<?>> found = new LinkedHashSet<>();
    for (Class<?> each = type; each != null && each != Object.class; each = each.getSuperclass()) {
      found.add(each);
    }
    List<Class<?>> all = new ArrayList<>(found);
    for (int i = 0; i < all.size(); i++) {
      Arrays.stream(all.get(i).getInterfaces()).filter(found::add).forEach(all::add);
    }
    all.add(Object.class);
    return all;
  }

  /** Whether the type or any type inside it passes the test. */
  public static boolean mentions(Type type, Predicate<Type> test) {
    return test.test(type) || parts(type).stream().anyMatch(part -> mentions(part, test));
  }

  public static boolean isOpen(Type type) {
    return mentions(type, part -> part instanceof TypeVariable);
  }

  private static List<Type> parts(Type type) {
    List<Type> parts = new ArrayList<>();
    if (type instanceof ParameterizedType) {
      parts.add(erase(type));
      parts.addAll(Arrays.asList(((ParameterizedType) type).getActualTypeArguments()));
    } else if (type instanceof GenericArrayType) {
      parts.add(((GenericArrayType) type).getGenericComponentType());
    } else if (type instanceof WildcardType) {
      parts.addAll(Arrays.asList(((WildcardType) type).getUpperBounds()));
      parts.addAll(Arrays.asList(((WildcardType) type).getLowerBounds()));
    }
    return parts;
  }

  /** A member's type as seen through a receiver of the given type. */
  public static Type resolve(Type member, Type receiver) {
    if (member instanceof Class) {
      return member;
    }
    Map<Type, Type> bindings = new HashMap<>();
    bind(receiver, bindings);
    return substitute(member, bindings);
  }

  private static void bind(@Nullable Type type, Map<Type, Type> bindings) {
    if (type == null) {
      return;
    }
    Class<?> raw = erase(type);
    if (type instanceof ParameterizedType) {
      Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
      for (int i = 0; i < arguments.length; i++) {
        bindings.putIfAbsent(raw.getTypeParameters()[i], substitute(arguments[i], bindings));
      }
    } else if (raw.getTypeParameters().length > 0) {
      return; // Every member of a raw type is erased.
    }
    bind(raw.getGenericSuperclass(), bindings);
    for (Type face : raw.getGenericInterfaces()) {
      bind(face, bindings);
    }
  }

  public static Type substitute(Type type, Map<Type, Type> bindings) {
    if (type instanceof ParameterizedType) {
      Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
      return parameterized(
          erase(type),
          Arrays.stream(arguments).map(each -> substitute(each, bindings)).toArray(Type[]::new));
    }
    return bindings.getOrDefault(type, type);
  }

  /** The class with its own type variables, as its body sees it. */
  public static Type generic(Class<?> type) {
    return type.getTypeParameters().length == 0
        ? type
        : parameterized(type, type.getTypeParameters());
  }

  public static Type parameterized(Class<?> raw, Type... arguments) {
    return new ParameterizedType() {
      @Override
      public Type[] getActualTypeArguments() {
        return arguments.clone();
      }

      @Override
      public Type getRawType() {
        return raw;
      }

      @Override
      public @Nullable Type getOwnerType() {
        return raw.getDeclaringClass();
      }
    };
  }

  /** The name of the top-level class, as far as a binary name tells. */
  public static String outermost(String className) {
    return className.replaceFirst("(?<=[^.])\\$.*", "");
  }
}
