package dev.holdfast.runtime.state;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The private parts of JDK objects, readable where java.base is open to Holdfast. */
final class Internals {
  private static final PerClass<String, Optional<Field>> FIELDS = new PerClass<>();

  private Internals() {}

  static boolean has(Object live, String name) {
    return field(live, name).isPresent();
  }

  static @Nullable Object find(Object live, String name) {
    Optional<Field> field = field(live, name);
    if (!field.isPresent()) {
      throw new Unreadable("this JDK lays it out in an unknown way");
    }
    try {
      return Fields.get(field.get(), live);
    } catch (RuntimeException e) {
      throw closed(field.get().getDeclaringClass());
    }
  }

  static Object get(Object live, String name) {
    Object value = find(live, name);
    if (value == null) {
      throw new Unreadable("it is closed or not set up");
    }
    return value;
  }

  static int integer(Object live, String name) {
    return (Integer) get(live, name);
  }

  static boolean flag(Object live, String name) {
    return (Boolean) get(live, name);
  }

  /** This thread's entry for a thread local, without running its initialValue. */
  static @Nullable Object entryOf(ThreadLocal<?> local) {
    String table =
        local instanceof InheritableThreadLocal ? "inheritableThreadLocals" : "threadLocals";
    Object map = find(Thread.currentThread(), table);
    if (map != null) {
      for (Object entry : (Object[]) get(map, "table")) {
        if (entry != null && ((Reference<?>) entry).get() == local) {
          return entry;
        }
      }
    }
    return null;
  }

  private static Unreadable closed(Class<?> type) {
    return new Unreadable("the JDK does not open " + type.getName() + " to Holdfast");
  }

  private static Optional<Field> field(Object live, String name) {
    Map<String, Optional<Field>> known = FIELDS.get(live.getClass());
    Optional<Field> field = known.get(name);
    if (field == null) {
      field = search(Types.jdkPart(live.getClass()), name);
      known.put(name, field);
    }
    return field;
  }

  private static Optional<Field> search(Class<?> type, String name) {
    for (Class<?> c = type; c != null; c = c.getSuperclass()) {
      for (Field field : c.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          return Optional.of(field);
        }
      }
    }
    return Optional.empty();
  }
}
