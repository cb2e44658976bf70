package dev.holdfast.runtime.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The row for exceptions. A stack trace is no part of one's state. */
final class ThrowableRecipes {
  private ThrowableRecipes() {}

  static @Nullable Recipe of(Throwable live, Class<?> type) {
    Object message = Internals.find(live, "detailMessage");
    Object cause = Internals.find(live, "cause");
    cause = cause == live ? null : cause;
    Recipe recipe = withOwnFields(live, type, message);
    if (recipe == null && !hasOwnFields(type)) {
      recipe = cause == null ? null : withMessageAndCause(type, message, cause);
      if (recipe == null) {
        recipe = withMessage(type, message);
      } else {
        cause = null;
      }
    }
    if (recipe == null) {
      return null;
    }
    recipe.thenIf(cause != null, "initCause", Throwable.class, cause);
    Object suppressed = Internals.find(live, "suppressedExceptions");
    if (suppressed != null) {
      for (Object other : (List<?>) suppressed) {
        recipe.then("addSuppressed", Throwable.class, other);
      }
    }
    return recipe;
  }

  private static @Nullable Recipe withOwnFields(
      Throwable live, Class<?> type, @Nullable Object message) {
    String name = type.getName();
    if (name.equals("java.text.ParseException")) {
      return Recipe.construct(
          type, String.class, message, int.class, JdkPart.read(live, "getErrorOffset"));
    } else if (name.startsWith("java.sql.SQL")
        && has(type, String.class, String.class, int.class)) {
      return Recipe.construct(
          type,
          String.class,
          message,
          String.class,
          JdkPart.read(live, "getSQLState"),
          int.class,
          JdkPart.read(live, "getErrorCode"));
    } else if (name.startsWith("java.nio.file.")
        && has(type, String.class, String.class, String.class)) {
      return Recipe.construct(
          type,
          String.class,
          JdkPart.read(live, "getFile"),
          String.class,
          JdkPart.read(live, "getOtherFile"),
          String.class,
          message);
    }
    return null;
  }

  private static @Nullable Recipe withMessage(Class<?> type, @Nullable Object message) {
    if (message == null && has(type)) {
      return Recipe.construct(type);
    } else if (has(type, String.class)) {
      return Recipe.construct(type, String.class, message);
    }
    return type == AssertionError.class ? Recipe.construct(type, Object.class, message) : null;
  }

  private static @Nullable Recipe withMessageAndCause(
      Class<?> type, @Nullable Object message, Object cause) {
    Class<?> causeType = type == UncheckedIOException.class ? IOException.class : Throwable.class;
    return has(type, String.class, causeType)
        ? Recipe.construct(type, String.class, message, causeType, cause)
        : null;
  }

  private static boolean has(Class<?> type, Class<?>... parameters) {
    for (Constructor<?> constructor : type.getConstructors()) {
      if (Arrays.equals(constructor.getParameterTypes(), parameters)) {
        return type.getName().startsWith("java") && Modifier.isPublic(type.getModifiers());
      }
    }
    return false;
  }

  private static boolean hasOwnFields(Class<?> type) {
    for (Class<?> c = type; c != Throwable.class; c = c.getSuperclass()) {
      for (Field field : c.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          return true;
        }
      }
    }
    return false;
  }
}
