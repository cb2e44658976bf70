package dev.holdfast.runtime.state;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Recognises the JDK's shared objects, such as {@code Locale.US}, by identity. */
final class Constants {
  private static final ClassValue<IdentityHashMap<Object, String>> BY_CLASS =
      new ClassValue<IdentityHashMap<Object, String>>() {
        @Override
        protected IdentityHashMap<Object, String> computeValue(Class<?> type) {
          IdentityHashMap<Object, String> names = new IdentityHashMap<>();
          for (Class<?> c = type; c != null; c = c.getSuperclass()) {
            addConstants(c, type, names);
          }
          if (Charset.class.isAssignableFrom(type)) {
            addConstants(StandardCharsets.class, type, names);
          } else if (Comparator.class.isAssignableFrom(type)) {
            addConstants(String.class, type, names);
          }
          return names;
        }
      };

  private Constants() {}

  /** Owner#NAME, or null if the object is no constant of the JDK. */
  static @Nullable String nameOf(Object live) {
    if (live == System.out) {
      return "java.lang.System#out";
    } else if (live == System.err) {
      return "java.lang.System#err";
    } else if (live == System.in) {
      return "java.lang.System#in";
    }
    return Types.isJdk(live.getClass()) ? BY_CLASS.get(live.getClass()).get(live) : null;
  }

  private static void addConstants(
      Class<?> owner, Class<?> type, IdentityHashMap<Object, String> names) {
    if (!owner.getName().startsWith("java") || !Modifier.isPublic(owner.getModifiers())) {
      return;
    }
    int constant = Modifier.PUBLIC | Modifier.STATIC | Modifier.FINAL;
    for (Field field : owner.getDeclaredFields()) {
      if ((field.getModifiers() & constant) == constant && field.getType().isAssignableFrom(type)) {
        Object value = Fields.get(field, null);
        String name = owner.getName() + "#" + field.getName();
        String synonym = names.get(value);
        if (synonym == null || name.compareTo(synonym) < 0) {
          names.put(value, name);
        }
      }
    }
  }
}
