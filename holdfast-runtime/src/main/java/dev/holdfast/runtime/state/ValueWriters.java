package dev.holdfast.runtime.state;

import dev.holdfast.runtime.ValueWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The {@link ValueWriter}s that a program's class path offers. */
public final class ValueWriters {
  private final List<ValueWriter<?>> writers = new ArrayList<>();

  /** The loader must resolve {@link ValueWriter} to the class that this one sees. */
  public ValueWriters(ClassLoader loader) {
    for (ValueWriter<?> writer : ServiceLoader.load(ValueWriter.class, loader)) {
      writers.add(writer);
    }
  }

  /**
   * The call that the first willing writer gives; its arguments are live objects.
   *
   * @throws IllegalArgumentException if a writer names a call that does not exist
   */
  public @Nullable Call callFor(Object live) {
    for (ValueWriter<?> writer : writers) {
      ValueWriter.Expression expression = ask(writer, live);
      if (expression != null) {
        return resolve(expression, writer);
      }
    }
    return null;
  }

  private static <T> ValueWriter.@Nullable Expression ask(ValueWriter<T> writer, Object live) {
    return writer.type().isInstance(live) ? writer.write(writer.type().cast(live)) : null;
  }

  private static Call resolve(ValueWriter.Expression expression, ValueWriter<?> writer) {
    Class<?>[] best = null;
    for (Class<?>[] candidate : overloads(expression)) {
      if (accepts(candidate, expression.arguments)
          && (best == null || isNarrower(candidate, best))) {
        best = candidate;
      }
    }
    String owner = expression.owner.getName();
    if (best == null) {
      throw new IllegalArgumentException(
          String.format(
              "%s asks for %s.%s, but no constructor or static method of that name takes its %d"
                  + " arguments. Correct the writer.",
              writer.getClass().getName(), owner, expression.name, expression.arguments.size()));
    }
    List<String> names = new ArrayList<>();
    for (Class<?> type : best) {
      names.add(type.getName());
    }
    return new Call(owner, expression.name, names, expression.arguments);
  }

  private static List<Class<?>[]> overloads(ValueWriter.Expression expression) {
    List<Class<?>[]> found = new ArrayList<>();
    if (expression.name.equals("<init>")) {
      for (Constructor<?> constructor : expression.owner.getDeclaredConstructors()) {
        if (!Modifier.isPrivate(constructor.getModifiers())) {
          found.add(constructor.getParameterTypes());
        }
      }
    }
    for (Method method : expression.owner.getDeclaredMethods()) {
      int modifiers = method.getModifiers();
      if (method.getName().equals(expression.name)
          && Modifier.isStatic(modifiers)
          && !Modifier.isPrivate(modifiers)) {
        found.add(method.getParameterTypes());
      }
    }
    found.sort(Comparator.comparing(Arrays::toString));
    return found;
  }

  private static boolean accepts(Class<?>[] parameters, List<@Nullable Object> arguments) {
    if (parameters.length != arguments.size()) {
      return false;
    }
    for (int i = 0; i < parameters.length; i++) {
      Object argument = arguments.get(i);
      if (argument == null
          ? parameters[i].isPrimitive()
          : !Types.boxed(parameters[i]).isInstance(argument)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isNarrower(Class<?>[] these, Class<?>[] those) {
    for (int i = 0; i < these.length; i++) {
      if (!Types.boxed(those[i]).isAssignableFrom(Types.boxed(these[i]))) {
        return false;
      }
    }
    return true;
  }
}
