package dev.holdfast.worker.scenario;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** An immutable straight-line program. Its last step is the call under test: the act. */
public final class Scenario {
  public final List<Step> steps;

  public Scenario(List<Step> steps) {
    this.steps = Collections.unmodifiableList(new ArrayList<>(steps));
  }

  public int size() {
    return steps.size();
  }

  public Step step(int index) {
    return steps.get(index);
  }

  public int actIndex() {
    return steps.size() - 1;
  }

  public Step act() {
    return step(actIndex());
  }

  /** How many steps a reader has to take in. */
  public int weight() {
    return (int) steps.stream().filter(step -> step.op.nature() != Op.Nature.CONSTANT).count();
  }

  public boolean isUsed(int index) {
    return steps.subList(index + 1, size()).stream().anyMatch(step -> step.uses(index));
  }

  /** Puts a step before the one at the index. */
  public Scenario inserting(int index, Step step) {
    List<Step> changed = new ArrayList<>(steps.subList(0, index));
    changed.add(step);
    for (Step later : steps.subList(index, size())) {
      changed.add(later.renumbered(input -> input < index ? input : input + 1));
    }
    return new Scenario(changed);
  }

  public Scenario replacing(int index, Step step) {
    List<Step> changed = new ArrayList<>(steps);
    changed.set(index, step);
    return new Scenario(changed);
  }

  /** Without the given steps and every step that needs one of them. */
  public Scenario without(BitSet removed) {
    int[] newIndex = new int[size()];
    List<Step> kept = new ArrayList<>();
    for (int i = 0; i < size(); i++) {
      boolean gone = removed.get(i);
      for (int input : step(i).inputs) {
        gone |= newIndex[input] < 0;
      }
      newIndex[i] = gone ? -1 : kept.size();
      if (!gone) {
        kept.add(step(i).renumbered(input -> newIndex[input]));
      }
    }
    return new Scenario(kept);
  }

  /** Without the constants and inert objects that nothing uses. */
  public Scenario tidied() {
    BitSet unused = new BitSet();
    unused.set(0, actIndex());
    for (int i = actIndex(); i >= 0; i--) {
      Op.Nature nature = step(i).op.nature();
      if (!unused.get(i) || (nature != Op.Nature.CONSTANT && nature != Op.Nature.INERT)) {
        unused.clear(i);
        for (int input : step(i).inputs) {
          unused.clear(input);
        }
      }
    }
    return unused.isEmpty() ? this : without(unused);
  }
}
