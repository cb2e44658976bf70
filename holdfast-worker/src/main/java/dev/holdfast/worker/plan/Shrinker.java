package dev.holdfast.worker.plan;

import dev.holdfast.worker.scenario.FromState;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Types;
import java.util.BitSet;
import java.util.function.Predicate;

/** Takes from a Scenario the steps and objects that make no difference. */
public final class Shrinker {
  /** An argument is made null only to save this many steps. */
  private static final int WORTH_A_NULL = 3;

  private final Predicate<Scenario> stillServes;
  private Scenario best;
  private int runsLeft;

  private Shrinker(Scenario scenario, int mostRuns, Predicate<Scenario> stillServes) {
    this.stillServes = stillServes;
    best = scenario;
    runsLeft = mostRuns;
  }

  public static Scenario shrink(Scenario scenario, int mostRuns, Predicate<Scenario> stillServes) {
    Shrinker shrinker = new Shrinker(scenario, mostRuns, stillServes);
    shrinker.dropStatements();
    shrinker.dropObjects();
    shrinker.dropStatements();
    return shrinker.best;
  }

  /** Tries long runs of statements first, since most of a history does not matter. */
  private void dropStatements() {
    for (int span = Integer.highestOneBit(statements(best).cardinality()); span > 0; span /= 2) {
      int end = best.actIndex();
      while (end > 0 && runsLeft > 0) {
        BitSet statements = statements(best);
        BitSet removed = new BitSet();
        int at = Math.min(end, best.actIndex());
        while (removed.cardinality() < span && (at = statements.previousSetBit(at - 1)) >= 0) {
          removed.set(at);
        }
        if (removed.isEmpty()) {
          break;
        }
        int tail = best.size() - removed.nextSetBit(0) - removed.cardinality();
        boolean taken = offer(withMakersOfInputs(best, removed));
        end = taken ? best.size() - tail : removed.nextSetBit(0);
      }
    }
  }

  /** The steps that are run for their effect alone. */
  private static BitSet statements(Scenario scenario) {
    BitSet statements = new BitSet();
    for (int i = 0; i < scenario.actIndex(); i++) {
      statements.set(i, !(scenario.step(i).op instanceof FromState));
    }
    for (Step step : scenario.steps) {
      for (int input : step.inputs) {
        statements.clear(input);
      }
    }
    return statements;
  }

  private void dropObjects() {
    for (int fromEnd = 1; fromEnd <= best.size() && runsLeft > 0; fromEnd++) {
      for (int position = 0;
          position < best.step(best.size() - fromEnd).inputs.length;
          position++) {
        int index = best.size() - fromEnd;
        Step step = best.step(index);
        boolean isArgument =
            step.op instanceof Invoke
                && (position > 0 || !((Invoke) step.op).hasReceiver())
                && !Types.isJdk(((Invoke) step.op).owner);
        if (isArgument
            && !Types.erase(step.op.inputType(position)).isPrimitive()
            && best.step(step.inputs[position]).op.nature() != Op.Nature.CONSTANT) {
          Scenario nulled = withNull(best, index, position);
          if (best.weight() - nulled.weight() >= WORTH_A_NULL) {
            offer(nulled);
          }
        }
      }
    }
  }

  /** Also drops all that was done to the object, unless something else is given it. */
  private static Scenario withNull(Scenario scenario, int index, int position) {
    int object = scenario.step(index).inputs[position];
    Scenario nulled = scenario.inserting(index, new Step(Literal.NULL));
    nulled = nulled.replacing(index + 1, nulled.step(index + 1).withInput(position, index));
    BitSet removed = new BitSet();
    removed.set(object);
    BitSet statements = statements(nulled);
    for (int i = object + 1; i < nulled.size(); i++) {
      Step step = nulled.step(i);
      if (step.uses(object)) {
        if (!statements.get(i) || step.inputs[0] != object) {
          return scenario;
        }
        removed.set(i);
      }
    }
    return withMakersOfInputs(nulled, removed);
  }

  private static Scenario withMakersOfInputs(Scenario scenario, BitSet removed) {
    BitSet gone = (BitSet) removed.clone();
    BitSet fedTheGone = new BitSet();
    BitSet needed = new BitSet();
    for (int i = scenario.actIndex(); i >= 0; i--) {
      if (fedTheGone.get(i) && !needed.get(i)) {
        gone.set(i);
      }
      for (int input : scenario.step(i).inputs) {
        (gone.get(i) ? fedTheGone : needed).set(input);
      }
    }
    return scenario.without(gone);
  }

  private boolean offer(Scenario candidate) {
    runsLeft--;
    boolean serves = stillServes.test(candidate);
    best = serves ? candidate : best;
    return serves;
  }
}
