package dev.holdfast.runtime.state;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Gives an object that cannot be replaced, such as that of a final field, another's state. */
public final class InPlace {
  private InPlace() {}

  /**
   * Copies fields and contents. What cannot change, such as an unmodifiable list, is left alone.
   *
   * @throws Rebuilder.Outdated if the two are not of the same shape
   */
  public static void copy(@Nullable Object from, @Nullable Object into) {
    if (from == into || from == null || into == null) {
      return;
    }
    Holder holder = Holder.of(into);
    boolean sameShape =
        holder == Holder.of(from)
            && (holder != null
                || from.getClass() == into.getClass()
                || Types.isJdk(into.getClass()))
            && (!into.getClass().isArray() || Array.getLength(from) == Array.getLength(into));
    if (!sameShape) {
      throw new Rebuilder.Outdated(
          "A final field holds a "
              + into.getClass().getTypeName()
              + " of another type or size now");
    }
    if (holder != null) {
      try {
        holder.update(into, holder.read(from));
      } catch (UnsupportedOperationException unmodifiable) {
        return;
      }
    }
    if (from.getClass() == into.getClass() && !Types.isRecord(into.getClass())) {
      copyFields(from, into);
    }
  }

  private static void copyFields(Object from, Object into) {
    for (Field field : Fields.of(into.getClass())) {
      Object value = Fields.get(field, from);
      // A null in a final field means that the field was not restored: a lock or a logger, say.
      if (value != null || !Modifier.isFinal(field.getModifiers())) {
        Fields.set(field, into, value == from ? into : value);
      }
    }
  }
}
