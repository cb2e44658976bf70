package dev.holdfast.worker.scenario;

import java.util.function.IntUnaryOperator;

/** One operation on the values of earlier steps. */
public final class Step {
  public final Op op;

  /** Indices of earlier steps. Never changed. */
  public final int[] inputs;

  public Step(Op op, int... inputs) {
    this.op = op;
    this.inputs = inputs;
  }

  public Step renumbered(IntUnaryOperator newIndex) {
    int[] changed = new int[inputs.length];
    for (int i = 0; i < changed.length; i++) {
      changed[i] = newIndex.applyAsInt(inputs[i]);
    }
    return new Step(op, changed);
  }

  public Step withInput(int position, int step) {
    int[] changed = inputs.clone();
    changed[position] = step;
    return new Step(op, changed);
  }

  public boolean uses(int step) {
    for (int input : inputs) {
      if (input == step) {
        return true;
      }
    }
    return false;
  }
}
