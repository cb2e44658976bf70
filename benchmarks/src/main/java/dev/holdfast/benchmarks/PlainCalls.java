package dev.holdfast.benchmarks;

import dev.holdfast.benchmarks.subject.Tally;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import org.jspecify.annotations.Nullable;

/** A Scenario's calls on the untouched {@link Tally}, with no reflection, probe or limit. */
final class PlainCalls {
  private enum Kind {
    VALUE,
    NEW,
    ADD_ALL,
    COUNT_OF
  }

  private final Kind[] kinds;
  private final int[][] inputs;
  private final @Nullable Object[] values;

  PlainCalls(Scenario scenario) {
    kinds = scenario.steps.stream().map(step -> kindOf(step.op)).toArray(Kind[]::new);
    inputs = scenario.steps.stream().map(step -> step.inputs).toArray(int[][]::new);
    values =
        scenario.steps.stream()
            .map(step -> step.op instanceof Literal literal ? literal.value : null)
            .toArray();
  }

  /** The last result, or the exception. */
  @SuppressWarnings("NullAway") // The search passes nulls too.
  @Nullable Object run() {
    try {
      for (int i = 0; i < kinds.length; i++) {
        switch (kinds[i]) {
          case VALUE -> {}
          case NEW -> values[i] = new Tally();
          case ADD_ALL -> ((Tally) values[inputs[i][0]]).addAll((String) values[inputs[i][1]]);
          case COUNT_OF ->
              values[i] = ((Tally) values[inputs[i][0]]).countOf((String) values[inputs[i][1]]);
        }
      }
      return values[kinds.length - 1];
    } catch (RuntimeException e) {
      return e;
    }
  }

  private static Kind kindOf(Op op) {
    if (!(op instanceof Invoke call)) {
      return Kind.VALUE;
    }
    return call.isConstructor()
        ? Kind.NEW
        : call.target.getName().equals("addAll") ? Kind.ADD_ALL : Kind.COUNT_OF;
  }
}
