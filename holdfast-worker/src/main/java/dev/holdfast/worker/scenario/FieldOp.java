package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.Restore;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.Hooks;
import dev.holdfast.worker.trace.Sites;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads or writes a field; one that is out of the test's reach goes through {@link Restore}. The
 * inputs are the object, unless the field is static, and then the value to write.
 */
public final class FieldOp extends Op {
  public final Field field;
  public final boolean writes;

  /**
   * A test's own access is reported like the program's, for it too may change what others share.
   */
  private final int site;

  private FieldOp(Field field, boolean writes) {
    site = Sites.numberOf(field);
    this.field = field;
    this.writes = writes;
  }

  public static FieldOp read(Field field) {
    return new FieldOp(field, false);
  }

  public static FieldOp write(Field field) {
    return new FieldOp(field, true);
  }

  public boolean isStatic() {
    return Modifier.isStatic(field.getModifiers());
  }

  @Override
  public Type type() {
    return writes ? void.class : field.getGenericType();
  }

  @Override
  public Type inputType(int index) {
    return index == 0 && !isStatic() ? field.getDeclaringClass() : field.getGenericType();
  }

  @Override
  public Nature nature() {
    return isStatic() && Modifier.isFinal(field.getModifiers()) ? Nature.CONSTANT : Nature.ACTIVE;
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] inputs, Run run) throws IllegalAccessException {
    Object owner = isStatic() ? null : inputs[0];
    if (writes) {
      if (isStatic()) {
        Hooks.writeStatic(site);
      } else {
        Hooks.write(owner, site);
      }
      Fields.set(field, owner, inputs[inputs.length - 1]);
      return null;
    } else if (Types.isJdk(field.getDeclaringClass())) {
      return field.get(owner);
    }
    Object value = Fields.get(field, owner);
    if (isStatic()) {
      Hooks.readStatic(site);
    }
    return value;
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    Class<?> home = field.getDeclaringClass();
    if (!syntax.access.canUse(field)
        || !syntax.access.canName(home)
        || (writes && Modifier.isFinal(field.getModifiers()))) {
      return spellByName(inputs, syntax);
    }
    Expr owner = isStatic() ? new Expr(syntax.name(home), home) : syntax.as(inputs.get(0), home);
    String place = owner.operand() + "." + field.getName();
    Type type = Types.resolve(field.getGenericType(), owner.type);
    return writes
        ? new Expr(place + " = " + syntax.as(inputs.get(inputs.size() - 1), type).text, void.class)
        : new Expr(place, type);
  }

  private Expr spellByName(List<Expr> inputs, Syntax syntax) {
    syntax.draft.traits.add(Trait.PRIVATE_NAMES);
    Expr owner = isStatic() ? Restored.classOf(field.getDeclaringClass(), syntax) : inputs.get(0);
    String place = "(" + owner.text + ", " + Literals.quote(field.getName(), '"');
    String restore = syntax.name(Restore.class);
    if (writes) {
      String value = inputs.get(inputs.size() - 1).text;
      return new Expr(restore + ".set" + place + ", " + value + ")", void.class);
    }
    return syntax.cast(new Expr(restore + ".get" + place + ")", Object.class), field.getType());
  }
}
