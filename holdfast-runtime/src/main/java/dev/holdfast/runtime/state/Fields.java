package dev.holdfast.runtime.state;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes fields, whatever their access, under the keys that {@link Node} uses. */
public final class Fields {
  private static final ClassValue<Layout> LAYOUTS =
      new ClassValue<Layout>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return new Layout(type);
        }
      };

  private Fields() {}

  /**
   * The instance fields of a program's class, a superclass's first. Of the JDK's part, only the
   * open ones.
   */
  public static List<Field> of(Class<?> type) {
    return layout(type).instanceFields;
  }

  /** The class's own static fields, without those that a compiler or coverage tool added. */
  public static List<Field> staticsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Field field : layout(type).byKey.values()) {
      if (field.getDeclaringClass() == type
          && Modifier.isStatic(field.getModifiers())
          && !field.isSynthetic()) {
        fields.add(field);
      }
    }
    return fields;
  }

  /** The field's name, or Declaring#name where a subclass up to {@code type} hides it. */
  public static String key(Class<?> type, Field field) {
    return layout(type).key(field);
  }

  /** The instance or static field with this key. */
  public static @Nullable Field find(Class<?> type, String key) {
    return layout(type).byKey.get(key);
  }

  /** Reading a static field initializes its class. */
  @SuppressWarnings("deprecation") // Its replacement needs Java 9.
  public static @Nullable Object get(Field field, @Nullable Object owner) {
    try {
      if (!field.isAccessible()) {
        field.setAccessible(true);
      }
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("Cannot read " + field, e);
    }
  }

  /** Sets any field but a static final one or a record's. */
  public static void set(Field field, @Nullable Object owner, @Nullable Object value) {
    try {
      field.setAccessible(true);
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(explainDenial(field), e);
    }
  }

  static String explainDenial(Field field) {
    boolean isFinalInstanceField =
        Modifier.isFinal(field.getModifiers())
            && !Modifier.isStatic(field.getModifiers())
            && !Types.isRecord(field.getDeclaringClass());
    return "Cannot set "
        + field
        + (isFinalInstanceField
            ? ": this JVM denies changes to final fields. Start the tests' JVM with --enable-final-field-mutation=ALL-UNNAMED (Surefire's argLine, Gradle's jvmArgs)."
            : "");
  }

  /** The instance fields that a JDK class declares for anyone to set, as a point does. */
  public static List<Field> openIn(Class<?> jdkClass) {
    List<Field> fields = new ArrayList<>();
    for (Field field : jdkClass.getDeclaredFields()) {
      if (field.getModifiers() == Modifier.PUBLIC) {
        fields.add(field);
      }
    }
    return fields;
  }

  static Layout layout(Class<?> type) {
    return LAYOUTS.get(type);
  }

  /** What reflection says of one class, asked once. */
  static final class Layout {
    final List<Field> instanceFields;
    final Map<String, Field> byKey = new LinkedHashMap<>();

    /** Why some fields are missing, if they are. */
    @Nullable String problem;

    private final Map<Field, String> hidden = new HashMap<>();

    Layout(Class<?> type) {
      List<Field> fields = new ArrayList<>();
      for (Class<?> c = type; c != null && !Types.isJdk(type); c = c.getSuperclass()) {
        try {
          fields.addAll(0, declaredBy(c));
        } catch (LinkageError e) {
          problem = "a field of " + c.getName() + " has a type that is absent: " + e.getMessage();
        } catch (RuntimeException e) {
          problem = "the module of " + c.getName() + " is not open";
        }
      }
      instanceFields = Collections.unmodifiableList(fields);
    }

    private List<Field> declaredBy(Class<?> declaring) {
      List<Field> fields = new ArrayList<>();
      for (Field field :
          Types.isJdk(declaring)
              ? openIn(declaring)
              : Arrays.asList(declaring.getDeclaredFields())) {
        String key = field.getName();
        if (byKey.containsKey(key)) {
          key = declaring.getName() + "#" + key;
          hidden.put(field, key);
        }
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          fields.add(field);
        }
        byKey.put(key, field);
      }
      return fields;
    }

    String key(Field field) {
      String key = hidden.isEmpty() ? null : hidden.get(field);
      return key == null ? field.getName() : key;
    }
  }
}
