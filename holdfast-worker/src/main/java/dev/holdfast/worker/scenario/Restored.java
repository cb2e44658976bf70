package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.Restore;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object made field by field, without a constructor. The inputs are the fields' values. */
public final class Restored extends Op {
  private final Class<?> type;
  private final List<String> fieldKeys;

  public Restored(Class<?> type, List<String> fieldKeys) {
    this.type = type;
    this.fieldKeys = fieldKeys;
  }

  /** A class literal, or a look-up by name for a class that is out of the test's reach. */
  static Expr classOf(Class<?> type, Syntax syntax) {
    if (syntax.access.canName(type)) {
      return Literals.spell(type, syntax);
    }
    syntax.draft.traits.add(Trait.PRIVATE_NAMES);
    String name = Literals.quote(type.getName(), '"');
    return new Expr(syntax.name(Restore.class) + ".type(" + name + ")", Class.class);
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public Nature nature() {
    return Nature.INERT;
  }

  @Override
  public Object apply(@Nullable Object[] inputs, Run run) {
    @Nullable Object[] namesAndValues = new Object[inputs.length * 2];
    for (int i = 0; i < inputs.length; i++) {
      namesAndValues[i * 2] = fieldKeys.get(i);
      namesAndValues[i * 2 + 1] = inputs[i];
    }
    return Restore.object(type, namesAndValues);
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    syntax.draft.traits.add(Trait.PRIVATE_NAMES);
    StringBuilder text = new StringBuilder(syntax.name(Restore.class));
    text.append(".object(").append(classOf(type, syntax).text);
    for (int i = 0; i < inputs.size(); i++) {
      text.append(", ").append(Literals.quote(fieldKeys.get(i), '"'));
      text.append(", ").append(inputs.get(i).text);
    }
    return new Expr(text + ")", syntax.access.canName(type) ? type : Object.class);
  }
}
