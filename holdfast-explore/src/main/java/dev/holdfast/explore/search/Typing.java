package dev.holdfast.explore.search;

import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Generics;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/** Rules out Scenarios that run by reflection, but that the compiler would refuse. */
final class Typing {
  private Typing() {}

  /**
   * Whether each class literal is within the bound of the {@code Class<? extends T>} that takes it.
   */
  static boolean fitsBounds(Scenario scenario) {
    for (Step step : scenario.steps) {
      for (int i = 0; i < step.inputs.length; i++) {
        Op input = scenario.step(step.inputs[i]).op;
        Object value = input instanceof Literal ? ((Literal) input).value : null;
        if (value instanceof Class && !fits((Class<?>) value, step.op.inputType(i))) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * Also whether no result, such as a {@code List<Token>}, goes where other elements are wanted.
   * Slower.
   */
  static boolean fitsTypeArguments(Scenario scenario) {
    Type[] types = new Type[scenario.size()];
    for (int index = 0; index < types.length; index++) {
      Step step = scenario.step(index);
      Type receiver =
          step.op instanceof Invoke && ((Invoke) step.op).hasReceiver()
              ? types[step.inputs[0]]
              : Object.class;
      for (int i = 0; i < step.inputs.length; i++) {
        if (!Generics.mayFit(
            types[step.inputs[i]], Types.resolve(step.op.inputType(i), receiver))) {
          return false;
        }
      }
      types[index] = Types.resolve(step.op.type(), receiver);
    }
    return fitsBounds(scenario);
  }

  private static boolean fits(Class<?> literal, Type wanted) {
    return !(wanted instanceof ParameterizedType)
        || Types.erase(wanted) != Class.class
        || Types.erase(((ParameterizedType) wanted).getActualTypeArguments()[0])
            .isAssignableFrom(Types.box(literal));
  }
}
