package dev.holdfast.worker.scenario;

import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An array of the step's inputs. */
public final class NewArray extends Op {
  public final Class<?> component;

  public NewArray(Class<?> component) {
    this.component = component;
  }

  @Override
  public Type type() {
    return Types.arrayOf(component);
  }

  @Override
  public Type inputType(int index) {
    return component;
  }

  @Override
  public Nature nature() {
    return Nature.INERT;
  }

  @Override
  public Object apply(@Nullable Object[] inputs, Run run) {
    Object array = Array.newInstance(component, inputs.length);
    for (int i = 0; i < inputs.length; i++) {
      Array.set(array, i, inputs[i]);
    }
    return array;
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    return Literals.array(
        component,
        inputs.stream().map(input -> syntax.as(input, component)).collect(Collectors.toList()),
        inputs.stream().allMatch(input -> input == Expr.NULL),
        syntax);
  }
}
