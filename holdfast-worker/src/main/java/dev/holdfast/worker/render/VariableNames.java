package dev.holdfast.worker.render;

import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Conditions;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Names the variables of one test. */
final class VariableNames {
  private static final String[] ORDINALS = {
    "other", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"
  };
  private static final int LONGEST = 18;

  private final Set<String> taken =
      new HashSet<>(Arrays.asList("tempDir", "call", Conditions.PARAMETER_NAME, "var", "yield"));

  String forStep(Scenario scenario, int index, Class<?> type) {
    Op op = scenario.step(index).op;
    if (index == scenario.actIndex() && !(op instanceof Invoke && ((Invoke) op).isConstructor())) {
      return unique("result");
    }
    String parameter = parameterName(scenario, index);
    return unique(parameter.isEmpty() || taken.contains(parameter) ? forType(type) : parameter);
  }

  /** Where the program was compiled with them, its own name for the value is the best one. */
  private static String parameterName(Scenario scenario, int index) {
    for (Step step : scenario.steps) {
      if (step.op instanceof Invoke && step.uses(index)) {
        Parameter[] parameters = ((Invoke) step.op).target.getParameters();
        int first = step.inputs.length - parameters.length;
        for (int i = 0; i < parameters.length; i++) {
          if (step.inputs[first + i] == index
              && parameters[i].isNamePresent()
              && parameters[i].getName().matches("[a-z][a-zA-Z]{2,}")) {
            return parameters[i].getName();
          }
        }
      }
    }
    return "";
  }

  static String forType(Class<?> type) {
    if (type.isArray()) {
      Class<?> component = type.getComponentType();
      String element = component.isPrimitive() ? component.getName() : forType(component);
      return element.endsWith("s") ? element : element + "s";
    } else if (type == String.class) {
      return "text";
    } else if (type.isPrimitive() || type == Object.class) {
      return "value";
    }
    List<String> words = new ArrayList<>(Words.split(type.getSimpleName()));
    if (words.size() > 1 && words.get(words.size() - 1).equals("impl")) {
      words.remove(words.size() - 1);
    }
    // "ArrayList" is a list, and "DefaultCustomerAccountService" an account service.
    int longest = Types.isJdk(type) && !type.getName().startsWith("java.sql.") ? 0 : LONGEST;
    while (words.size() > 1
        && (Words.camel(words).length() > longest || !Character.isLetter(words.get(0).charAt(0)))) {
      words.remove(0);
    }
    return Words.camel(words);
  }

  String unique(String wanted) {
    String base = SourceVersion.isName(wanted) ? wanted : "the" + Words.capitalized(wanted);
    String name = base;
    for (int i = 0; !taken.add(name); i++) {
      name = i < ORDINALS.length ? ORDINALS[i] + Words.capitalized(wanted) : base + (i + 2);
    }
    return name;
  }
}
