package dev.holdfast.worker.scenario;

import dev.holdfast.worker.source.Arguments;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a collaborator's method uses a callback, as far as the types tell. */
public final class CallbackUse {
  /** The callback's one abstract method. */
  public final Method method;

  /** Whether the answer is the callback's result, the list of its results, or neither. */
  public final StubAnswer.Way way;

  private CallbackUse(Method method, StubAnswer.Way way) {
    this.method = method;
    this.way = way;
  }

  /** Null unless that parameter is a functional interface. */
  public static @Nullable CallbackUse of(Method asked, int position) {
    Type parameter = Arguments.parameterTypes(asked)[position];
    List<Method> open =
        Arrays.stream(Types.erase(parameter).getMethods())
            .filter(
                each ->
                    Modifier.isAbstract(each.getModifiers()) && !each.getName().equals("equals"))
            .collect(Collectors.toList());
    if (open.size() != 1) {
      return null;
    }
    Type gives = Types.resolve(open.get(0).getGenericReturnType(), parameter);
    Type answer = asked.getGenericReturnType();
    boolean isList =
        answer instanceof ParameterizedType
            && asked.getReturnType() == List.class
            && ((ParameterizedType) answer).getActualTypeArguments()[0].equals(gives);
    StubAnswer.Way otherwise = isList ? StubAnswer.Way.ALL_RESULTS : StubAnswer.Way.RETURN;
    boolean passesOn = gives instanceof TypeVariable && answer.equals(gives);
    return new CallbackUse(open.get(0), passesOn ? StubAnswer.Way.LAST_RESULT : otherwise);
  }

  /** For a parameter that is no collaborator: a number is taken for the count of earlier runs. */
  public static @Nullable Object plainArgument(Class<?> type, int run) {
    return type.isPrimitive() ? Literals.convert(run, type) : null;
  }
}
