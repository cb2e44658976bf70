package dev.holdfast.worker.render;

import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.NewArray;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Chooses the type arguments of a variable that a diamond or a generic factory fills. */
final class TypeArguments {
  private TypeArguments() {}

  /** What stays open is declared raw. */
  static Type infer(Scenario scenario, int index, Type open) {
    Step creation = scenario.step(index);
    if (!(open instanceof ParameterizedType)
        || !Types.isOpen(open)
        || !(creation.op instanceof Invoke)
        || ((Invoke) creation.op).hasReceiver()) {
      return open;
    }
    Type[] variables = ((ParameterizedType) open).getActualTypeArguments();
    Map<Type, Type> fromContents = new HashMap<>();
    Map<Type, Type> fromParameters = new HashMap<>();
    for (Step step : scenario.steps.subList(index, scenario.size())) {
      boolean isOnIt =
          step.op instanceof Invoke && ((Invoke) step.op).hasReceiver() && step.inputs[0] == index;
      for (int i = 0; i < step.inputs.length; i++) {
        Type wanted = step.op.inputType(i);
        if (step.inputs[i] == index) {
          bindTo(wanted, variables, fromParameters);
        } else if (isOnIt || step == creation) {
          bindContent(scenario, step.inputs[i], Types.resolve(wanted, open), fromContents);
        }
      }
    }
    Map<Type, Type> bindings = new HashMap<>();
    for (Type variable : variables) {
      if (variable instanceof TypeVariable) {
        Type unbounded = Types.erase(variable) == Object.class ? Object.class : variable;
        bindings.put(
            variable,
            fromParameters.getOrDefault(variable, fromContents.getOrDefault(variable, unbounded)));
      }
    }
    return Types.substitute(open, bindings);
  }

  /** Looks through varargs and copied collections to the elements themselves. */
  private static void bindContent(
      Scenario scenario, int index, Type wanted, Map<Type, Type> bindings) {
    Step input = scenario.step(index);
    if (wanted instanceof GenericArrayType) {
      Type element = ((GenericArrayType) wanted).getGenericComponentType();
      for (int i = 0; i < input.inputs.length && input.op instanceof NewArray; i++) {
        bindContent(scenario, input.inputs[i], element, bindings);
      }
    } else if (wanted instanceof ParameterizedType && isClosedLike(typeOf(input.op), wanted)) {
      Type[] open = ((ParameterizedType) wanted).getActualTypeArguments();
      Type[] given = ((ParameterizedType) typeOf(input.op)).getActualTypeArguments();
      for (int i = 0; i < open.length; i++) {
        boolean isWildcard = open[i] instanceof WildcardType;
        Type variable = isWildcard ? ((WildcardType) open[i]).getUpperBounds()[0] : open[i];
        if (!(given[i] instanceof WildcardType)) {
          bindings.putIfAbsent(variable, given[i]);
        }
      }
    } else if (wanted instanceof ParameterizedType && Types.erase(wanted) == Collection.class) {
      Type element = ((ParameterizedType) wanted).getActualTypeArguments()[0];
      if (input.op instanceof Invoke
          && ((Invoke) input.op).owner == Arrays.class
          && element instanceof WildcardType) {
        Step array = scenario.step(input.inputs[0]);
        for (int i = 0; i < array.inputs.length && array.op instanceof NewArray; i++) {
          bindContent(
              scenario, array.inputs[i], ((WildcardType) element).getUpperBounds()[0], bindings);
        }
      }
    } else if (!(input.op instanceof Literal) || ((Literal) input.op).value != null) {
      bindings.merge(wanted, Types.box(Types.erase(input.op.type())), TypeArguments::common);
    }
  }

  private static Type typeOf(Op op) {
    Object value = op instanceof Literal ? ((Literal) op).value : null;
    return value instanceof Class
        ? Types.parameterized(Class.class, Types.box((Class<?>) value))
        : op.type();
  }

  private static boolean isClosedLike(Type given, Type wanted) {
    return given instanceof ParameterizedType
        && Types.erase(given) == Types.erase(wanted)
        && !Types.isOpen(given);
  }

  private static void bindTo(Type parameter, Type[] variables, Map<Type, Type> bindings) {
    if (!(parameter instanceof ParameterizedType)) {
      return;
    }
    Type[] arguments = ((ParameterizedType) parameter).getActualTypeArguments();
    for (int i = 0; i < arguments.length && arguments.length == variables.length; i++) {
      Type argument = arguments[i];
      if (argument instanceof WildcardType) {
        Type[] lower = ((WildcardType) argument).getLowerBounds();
        argument = lower.length > 0 ? lower[0] : ((WildcardType) argument).getUpperBounds()[0];
        if (argument == Object.class) {
          continue;
        }
      }
      if (!Types.isOpen(argument)) {
        bindings.putIfAbsent(variables[i], argument);
      }
    }
  }

  private static Type common(Type one, Type other) {
    return Types.supertypes(Types.erase(one)).stream()
        .filter(type -> !type.isInterface() || type == one)
        .filter(type -> type.isAssignableFrom(Types.erase(other)))
        .findFirst()
        .orElse(Object.class);
  }
}
