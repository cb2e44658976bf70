package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.State;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one value out of its input, a {@link Stored} file. */
public final class FromState extends Op {
  private static final Type INFERRED = Invoke.of(State.class, "get", String.class).type();

  private final String name;
  private final Class<?> type;

  public FromState(String name, Class<?> type) {
    this.name = name;
    this.type = type;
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
  public @Nullable Object apply(@Nullable Object[] inputs, Run run) {
    return ((State) Objects.requireNonNull(inputs[0])).get(name);
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    return new Expr(inputs.get(0).text + ".get(" + Literals.quote(name, '"') + ")", INFERRED);
  }
}
