package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.Statics;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets a static field until the test ends. The inputs are a {@link Statics} and the value. */
public final class SetStatic extends Op {
  private final Field field;

  public SetStatic(Field field) {
    this.field = field;
  }

  @Override
  public Type type() {
    return void.class;
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] inputs, Run run) {
    ((Statics) Objects.requireNonNull(inputs[0]))
        .set(field.getDeclaringClass(), field.getName(), inputs[1]);
    return null;
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    if (Modifier.isPrivate(field.getModifiers())) {
      syntax.draft.traits.add(Trait.PRIVATE_NAMES);
    }
    String owner = Restored.classOf(field.getDeclaringClass(), syntax).text;
    String name = Literals.quote(field.getName(), '"');
    return new Expr(
        inputs.get(0).text + ".set(" + owner + ", " + name + ", " + inputs.get(1).text + ")",
        void.class);
  }
}
