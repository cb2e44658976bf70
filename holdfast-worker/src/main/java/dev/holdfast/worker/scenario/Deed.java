package dev.holdfast.worker.scenario;

import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Something that a stub does to one of its arguments: it sets a field, or calls it back. */
public final class Deed {
  private final int argument;
  private final Class<?> argumentType;
  private final @Nullable Invoke getter;
  private final Op op;
  private final int[] inputs;

  /**
   * @param getter leads from the argument to a collection in it, if the deed is done to that
   * @param op takes the argument, or that collection, as its first input
   * @param inputs where its other inputs are among those of the {@link StubAnswer}
   */
  public Deed(int argument, Class<?> argumentType, @Nullable Invoke getter, Op op, int... inputs) {
    this.getter = getter;
    this.argument = argument;
    this.argumentType = argumentType;
    this.op = op;
    this.inputs = inputs;
  }

  Deed renumber(IntUnaryOperator newIndex) {
    return new Deed(
        argument, argumentType, getter, op, Arrays.stream(inputs).map(newIndex).toArray());
  }

  /** The type that this input of the {@link StubAnswer} must have, if it is one of the deed's. */
  @Nullable Type typeOf(int input) {
    for (int i = 0; i < inputs.length; i++) {
      if (inputs[i] == input) {
        return Types.resolve(op.inputType(i + 1), getter == null ? argumentType : getter.type());
      }
    }
    return null;
  }

  @Nullable Object perform(StubCall call, @Nullable Object[] all, Run run) throws Throwable {
    @Nullable Object[] own = new Object[inputs.length + 1];
    own[0] = call.arguments.get(argument);
    if (getter != null) {
      own[0] = getter.call(Arrays.copyOf(own, 1));
      call.filled.set(argument);
    }
    for (int i = 0; i < inputs.length; i++) {
      own[i + 1] = all[inputs[i]];
    }
    return op.apply(own, run);
  }

  String spell(List<Expr> all, Syntax syntax) {
    List<Expr> own = new ArrayList<>();
    String type = syntax.name(argumentType);
    own.add(new Expr("call.getArgument(" + argument + ", " + type + ".class)", argumentType));
    if (getter != null) {
      own.set(0, getter.spell(own, syntax));
    }
    Arrays.stream(inputs).forEach(input -> own.add(all.get(input)));
    return op.spell(own, syntax).text;
  }
}
