package dev.holdfast.explore.build;

import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.StubAnswer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A Scenario in the making: the start of another, then new steps, then perhaps the other's rest.
 */
public final class Sketch {
  private final ArrayList<Step> steps = new ArrayList<>(32);
  private final ArrayList<@Nullable Class<?>> classes = new ArrayList<>(32);

  public Sketch() {}

  /** Starts with the specimen's steps before {@code end}. */
  public Sketch(Specimen start, int end) {
    for (int i = 0; i < end; i++) {
      add(start.scenario.step(i), start.classes[i]);
    }
  }

  public int size() {
    return steps.size();
  }

  public Step step(int index) {
    return steps.get(index);
  }

  /** The class of a step's object, as far as it is known. */
  public @Nullable Class<?> classOf(int index) {
    return classes.get(index);
  }

  public int add(Step step, @Nullable Class<?> type) {
    steps.add(step);
    classes.add(type);
    return steps.size() - 1;
  }

  public int addLiteral(@Nullable Object value) {
    return add(new Step(value == null ? Literal.NULL : new Literal(value)), null);
  }

  /** Copies all that went into one object of another Scenario: its making, and the calls on it. */
  public int addCopyOf(Specimen other, int object, int end) {
    boolean[] needed = new boolean[end];
    needed[object] = true;
    for (int i = end - 1; i >= 0; i--) {
      Step step = other.scenario.step(i);
      needed[i] |=
          step.inputs.length > 0
              && needed[step.inputs[0]]
              && other.classes[step.inputs[0]] != null
              && hasReceiver(step.op);
      for (int input : step.inputs) {
        needed[input] |= needed[i];
      }
    }
    int[] place = new int[end];
    for (int i = 0; i < end; i++) {
      if (needed[i]) {
        place[i] = add(other.scenario.step(i).renumbered(input -> place[input]), other.classes[i]);
      }
    }
    return place[object];
  }

  private static boolean hasReceiver(Op op) {
    return op instanceof Invoke
        ? ((Invoke) op).hasReceiver()
        : op instanceof StubAnswer || op instanceof FieldOp;
  }

  /**
   * Ends with the specimen's steps from {@code from} on. Those that used the step {@code old} use
   * {@code fresh} instead.
   */
  public Scenario finish(Specimen rest, int from, int old, int fresh) {
    int shift = size() - from;
    IntUnaryOperator newIndex =
        input -> input == old ? fresh : input < from ? input : input + shift;
    for (int i = from; i < rest.scenario.size(); i++) {
      steps.add(rest.scenario.step(i).renumbered(newIndex));
    }
    return finish();
  }

  /** Leaves out the literals and new objects that nothing uses. */
  public Scenario finish() {
    int[] place = new int[steps.size()];
    boolean[] used = new boolean[steps.size()];
    boolean allUsed = true;
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      used[i] |= i == steps.size() - 1 || !onlyMakes(step.op);
      allUsed &= used[i];
      for (int input : step.inputs) {
        used[input] |= used[i];
      }
    }
    if (allUsed) {
      return new Scenario(steps);
    }
    List<Step> kept = new ArrayList<>(steps.size());
    IntUnaryOperator newIndex = input -> place[input];
    for (int i = 0; i < steps.size(); i++) {
      if (used[i]) {
        place[i] = kept.size();
        kept.add(place[i] == i ? steps.get(i) : steps.get(i).renumbered(newIndex));
      }
    }
    return new Scenario(kept);
  }

  private static boolean onlyMakes(Op op) {
    Op.Nature nature = op.nature();
    return nature == Op.Nature.CONSTANT
        || nature == Op.Nature.INERT
        || (op instanceof Invoke && ((Invoke) op).isConstructor());
  }
}
