package dev.holdfast.runtime;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Maker;
import dev.holdfast.runtime.tape.ModuleAccess;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes and inspects objects field by field, where their own API cannot. A field is named as in the
 * source, or as {@code com.acme.Base#name} where a subclass hides it. If a name is gone, the test
 * is skipped with the advice to record again.
 */
public final class Restore {
  static {
    ModuleAccess.openProgram();
  }

  private Restore() {}

  /** An instance with the given fields, made without running a constructor. */
  public static <T> T object(Class<T> type, @Nullable Object... namesAndValues) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      Object name = namesAndValues[i];
      if (!(name instanceof String) || i + 1 == namesAndValues.length) {
        throw new IllegalArgumentException("Give each field's name, followed by its value.");
      }
      fields.put((String) name, namesAndValues[i + 1]);
    }
    return RecordAgain.ifOutdated(() -> Maker.object(type, fields));
  }

  /** Sets an instance field, even a final one. Static fields are set through {@link Statics}. */
  public static void set(Object owner, String field, @Nullable Object value) {
    RecordAgain.runOrSkip(() -> Maker.set(owner, field, value));
  }

  /** The value of an object's field or, given a class, of its static field. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Spares tests a cast.
  public static <T> @Nullable T get(Object objectOrClass, String field) {
    boolean isStatic = objectOrClass instanceof Class;
    Field found =
        isStatic
            ? staticField((Class<?>) objectOrClass, field)
            : RecordAgain.ifOutdated(() -> Maker.field(objectOrClass.getClass(), field));
    return (T) Fields.get(found, isStatic ? null : objectOrClass);
  }

  /** A class that the test cannot name, such as {@code com.acme.Cart$Line}. */
  public static Class<?> type(String binaryName) {
    return RecordAgain.ifOutdated(() -> new Maker(RecordAgain.testLoader()).type(binaryName));
  }

  static Field staticField(Class<?> owner, String name) {
    return RecordAgain.ifOutdated(() -> Maker.staticField(owner, name));
  }
}
