package dev.holdfast.explore.build;

import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.NewArray;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.StubAnswer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An operation that the search can put in a Scenario, and how it has fared. */
public final class Move {
  private static final int MOST_STRIKES = 3;

  public final Op op;
  public final boolean hasReceiver;
  public final Want result;

  /** An operation that takes any number of inputs has the same want for each. */
  private final Want[] inputs;

  /** By input, values that someone knows to be good ones. */
  private final List<List<Object>> suggestions = new ArrayList<>();

  private int tries;
  private int failures;
  private int strikes;

  Move(Op op, Want result, Want... inputs) {
    this.op = op;
    this.result = result;
    this.inputs = inputs;
    hasReceiver =
        op instanceof Invoke
            ? ((Invoke) op).hasReceiver()
            : op instanceof StubAnswer || (op instanceof FieldOp && !((FieldOp) op).isStatic());
    for (int i = 0; i < inputs.length; i++) {
      suggestions.add(new ArrayList<>());
    }
  }

  public int inputCount() {
    return inputs.length;
  }

  public Want input(int position) {
    return inputs[Math.min(position, inputs.length - 1)];
  }

  public List<Object> suggestionsFor(int position) {
    return suggestions.get(Math.min(position, inputs.length - 1));
  }

  public boolean takesAnyNumber() {
    return op instanceof NewArray || (op instanceof Container && inputs.length > 0);
  }

  boolean takesOnlyLiterals() {
    return Arrays.stream(inputs)
        .skip(1)
        .allMatch(input -> input.sort == Want.Sort.LITERAL || input.sort == Want.Sort.WIDE);
  }

  public void noteEnd(boolean threw) {
    if (++tries > 1 << 12) {
      tries /= 2;
      failures /= 2;
    }
    failures += threw ? 1 : 0;
  }

  /** It hung, ran out of memory or left a thread. */
  public void strike() {
    strikes++;
  }

  public void ban() {
    strikes = MOST_STRIKES;
  }

  public boolean isBanned() {
    return strikes >= MOST_STRIKES;
  }

  /** In percent, and never quite zero. */
  int luck() {
    return isBanned() ? 0 : 3 + 97 * (tries - failures + 1) / (tries + 1);
  }
}
