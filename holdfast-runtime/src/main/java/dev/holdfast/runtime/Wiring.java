package dev.holdfast.runtime;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.tape.ModuleAccess;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Does for a test what a container does for injected fields, without naming them. */
public final class Wiring {
  static {
    ModuleAccess.openProgram();
  }

  private Wiring() {}

  /** Puts the collaborator into the one field of the target whose type fits it. */
  public static void inject(Object target, Object collaborator) {
    List<Field> fields = fieldsFor(target.getClass(), collaborator.getClass());
    if (fields.size() != 1) {
      throw RecordAgain.skip(
          target.getClass().getName()
              + " has "
              + fields.size()
              + " fields that could hold a "
              + collaborator.getClass().getName()
              + ": record again.");
    }
    Fields.set(fields.get(0), target, collaborator);
  }

  /** The instance fields that could hold such a collaborator; one of type Object does not count. */
  public static List<Field> fieldsFor(Class<?> target, Class<?> collaborator) {
    List<Field> fields = new ArrayList<>(Fields.of(target));
    fields.removeIf(
        field ->
            field.getType() == Object.class || !field.getType().isAssignableFrom(collaborator));
    return fields;
  }
}
