package dev.holdfast.worker.source;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The members that a class's author declared, in an order that is the same in every run. */
public final class Members {
  private static final ClassValue<List<Method>> METHODS = cache(Class::getDeclaredMethods);
  private static final ClassValue<List<Field>> FIELDS = cache(Class::getDeclaredFields);
  private static final ClassValue<List<Constructor<?>>> CONSTRUCTORS =
      cache(Class::getDeclaredConstructors);

  private Members() {}

  public static List<Class<?>> nestedClasses(Class<?> type) {
    try {
      List<Class<?>> nested = new ArrayList<>(Arrays.asList(type.getDeclaredClasses()));
      nested.sort(Comparator.comparing(Class::getName));
      return nested;
    } catch (LinkageError optionalDependencyIsAbsent) {
      return new ArrayList<>();
    }
  }

  public static List<Method> methods(Class<?> type) {
    return METHODS.get(type);
  }

  public static List<Field> fields(Class<?> type) {
    return FIELDS.get(type);
  }

  public static List<Constructor<?>> constructors(Class<?> type) {
    return CONSTRUCTORS.get(type);
  }

  /** The method that the class itself declares with this name and these parameters. */
  public static @Nullable Method declared(Class<?> type, String name, Class<?>... parameters) {
    for (Method method : methods(type)) {
      if (method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), parameters)) {
        return method;
      }
    }
    return null;
  }

  private static <M extends Member> ClassValue<List<M>> cache(Function<Class<?>, M[]> list) {
    return new ClassValue<List<M>>() {
      @Override
      protected List<M> computeValue(Class<?> type) {
        List<M> members = new ArrayList<>();
        try {
          members.addAll(Arrays.asList(list.apply(type)));
        } catch (LinkageError optionalDependencyIsAbsent) {
          return members;
        }
        members.removeIf(Member::isSynthetic);
        members.sort(Comparator.comparing(Member::getName).thenComparing(Object::toString));
        return members;
      }
    };
  }
}
