package dev.holdfast.explore.search;

import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Types;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes to a Scenario that both varying and trimming make. */
final class Edits {
  private Edits() {}

  /**
   * Without the step. What used its value takes its receiver, if that is of the same type, and
   * otherwise goes too. Null if no call is left.
   */
  static @Nullable Scenario without(Scenario scenario, int index) {
    Step step = scenario.step(index);
    boolean isFluent =
        step.op instanceof Invoke
            && ((Invoke) step.op).hasReceiver()
            && Types.erase(step.op.type()) == Types.erase(step.op.inputType(0));
    BitSet removed = new BitSet();
    removed.set(index);
    return endingInCall(
        (isFluent ? rewired(scenario, index, step.inputs[0]) : scenario).without(removed));
  }

  /** With each use of one step's value replaced by an earlier step's. */
  static Scenario rewired(Scenario scenario, int old, int earlier) {
    List<Step> steps = new ArrayList<>(scenario.steps);
    steps.replaceAll(
        step -> step.uses(old) ? step.renumbered(input -> input == old ? earlier : input) : step);
    return new Scenario(steps);
  }

  /** Its steps up to and with the given one. */
  static Scenario upTo(Scenario scenario, int index) {
    return index == scenario.actIndex()
        ? scenario
        : new Scenario(scenario.steps.subList(0, index + 1)).tidied();
  }

  static @Nullable Scenario endingInCall(Scenario scenario) {
    int last = scenario.actIndex();
    while (last >= 0 && !(scenario.step(last).op instanceof Invoke)) {
      last--;
    }
    return last < 0 ? null : upTo(scenario, last).tidied();
  }
}
