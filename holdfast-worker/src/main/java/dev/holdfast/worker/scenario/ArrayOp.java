package dev.holdfast.worker.scenario;

import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Syntax;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the length or one element of its input, an array. */
public final class ArrayOp extends Op {
  private static final int LENGTH = -1;

  private final Class<?> arrayType;
  private final int index;

  private ArrayOp(Class<?> arrayType, int index) {
    this.arrayType = arrayType;
    this.index = index;
  }

  public static ArrayOp length(Class<?> arrayType) {
    return new ArrayOp(arrayType, LENGTH);
  }

  public static ArrayOp element(Class<?> arrayType, int index) {
    return new ArrayOp(arrayType, index);
  }

  public boolean isLength() {
    return index == LENGTH;
  }

  @Override
  public Type type() {
    return isLength() ? int.class : arrayType.getComponentType();
  }

  @Override
  public Type inputType(int position) {
    return arrayType;
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] inputs, Run run) {
    Object array = Objects.requireNonNull(inputs[0]);
    return isLength() ? (Object) Array.getLength(array) : Array.get(array, index);
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    Expr given = inputs.get(0);
    Expr array = given.erasure().isArray() ? given : syntax.cast(given, arrayType);
    return isLength()
        ? new Expr(array.operand() + ".length", int.class)
        : new Expr(array.operand() + "[" + index + "]", array.erasure().getComponentType());
  }
}
