package dev.holdfast.runtime.tape;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Implements and calls interfaces that are wide, or newer than Java 8. */
final class Proxies {
  /** Answers every method but those of Object. */
  interface Handler {
    @Nullable Object handle(Method method, Object[] arguments) throws Throwable;
  }

  private Proxies() {}

  static Object of(Class<?> type, Handler handler) {
    return Proxy.newProxyInstance(
        Proxies.class.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() != Object.class) {
            return handler.handle(method, arguments == null ? new Object[0] : arguments);
          }
          switch (method.getName()) {
            case "equals":
              return proxy == arguments[0];
            case "hashCode":
              return System.identityHashCode(proxy);
            default:
              return type.getSimpleName();
          }
        });
  }

  static Object invoke(Method method, @Nullable Object receiver, Object... arguments)
      throws Throwable {
    try {
      return method.invoke(receiver, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  static Class<?> type(String name) {
    try {
      return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls the public method of a JDK type that has this name and number of arguments. */
  static Object call(String type, String name, @Nullable Object receiver, Object... arguments) {
    for (Method method : type(type).getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
        try {
          return method.invoke(receiver, arguments);
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    throw new IllegalArgumentException(type + " has no method " + name);
  }

  /** Null, zero or false. */
  static @Nullable Object nothing(Class<?> type) {
    return type.isPrimitive() && type != void.class
        ? Array.get(Array.newInstance(type, 1), 0)
        : null;
  }
}
