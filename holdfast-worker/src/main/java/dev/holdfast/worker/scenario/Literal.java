package dev.holdfast.worker.scenario;

import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that {@link Literals} can spell, or a fresh array of primitives. */
public final class Literal extends Op {
  public static final Literal NULL = new Literal(null);

  public final @Nullable Object value;

  public Literal(@Nullable Object value) {
    // Equal literals are one object in a compiled test, so they must be here too.
    this.value = value instanceof String ? ((String) value).intern() : value;
  }

  @Override
  public Type type() {
    return Literals.typeOf(value);
  }

  @Override
  public Nature nature() {
    return value != null && value.getClass().isArray() ? Nature.INERT : Nature.CONSTANT;
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] inputs, Run run) {
    return value != null && value.getClass().isArray() ? Literals.copyOf(value) : value;
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    String text = Literals.textIn(value);
    if (text != null && value instanceof char[]) {
      return new Expr(Literals.quote(text, '"') + ".toCharArray()", char[].class);
    } else if (text != null) {
      String charset = syntax.name(StandardCharsets.class) + ".UTF_8";
      return new Expr(Literals.quote(text, '"') + ".getBytes(" + charset + ")", byte[].class);
    }
    return value instanceof Class
        ? Restored.classOf((Class<?>) value, syntax)
        : Literals.spell(value, syntax);
  }
}
