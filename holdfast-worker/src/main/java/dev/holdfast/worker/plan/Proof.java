package dev.holdfast.worker.plan;

import dev.holdfast.worker.carve.CarvedCall;
import dev.holdfast.worker.carve.Outcomes;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.observe.Lab;
import dev.holdfast.worker.observe.Trial;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.trace.InternalErrors;
import dev.holdfast.worker.trace.Stopwatch;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** How closely a Scenario's act repeats a carved call, found by running it. */
public final class Proof {
  public final Scenario scenario;

  /** Null if it ended as the real call did. */
  public final @Nullable DropReason fault;

  public final String detail;

  /** The slots that both it and the real call reached. */
  public final BitSet slots;

  /** It gave an empty collection where the real call gave elements, which pins much less. */
  final boolean isHollow;

  final long millis;

  /** Sums up what the act wrote and gave, so that shrinking does not wash out its values. */
  final long effects;

  /** Sums up what it told its stubs. Apart, because logging often makes the effects unsteady. */
  final long conversation;

  /** How many questions its stubs had no answer for. */
  final long unanswered;

  Proof(Lab lab, CarvedCall call, Scenario scenario) {
    this.scenario = scenario;
    long start = Stopwatch.millis();
    Object result;
    Throwable thrown;
    DropReason found;
    try (Trial trial = lab.run(scenario, call.script)) {
      result = trial.run.value(scenario.actIndex());
      thrown = trial.run.thrown();
      DropReason broken = trial.fault();
      Throwable internalError = InternalErrors.getFirst();
      boolean agrees = call.agrees(result, thrown, trial.world.departsFromScript());
      found = broken != null ? broken : agrees ? null : DropReason.DISAGREES;
      detail =
          found == DropReason.TOUCHES_OUTSIDE
              ? Guards.lastDenial()
              : "it " + Outcomes.describe(internalError == null ? thrown : internalError);
      isHollow = call.gaveElements && !Outcomes.hasElements(trial.run.value(scenario.actIndex()));
      millis = Stopwatch.millis() - start;
      slots = trial.actSlots();
      slots.and(call.slots);
      effects = found == null ? trial.digestOfEffects() : 0;
      unanswered = trial.unansweredQuestions();
      conversation = trial.digestOfStubCalls();
    }
    boolean tookSamePath = slots.equals(call.slots);
    if (found == null && !tookSamePath && !Outcomes.agree(call.outcome, result, thrown)) {
      // Replaced inputs explain another result only on the real call's path.
      found = DropReason.DISAGREES;
    }
    fault =
        found == DropReason.DISAGREES && tookSamePath && varies(lab, call, result) ? null : found;
  }

  /** A result that holds an identity hash is never the same, and loses only its own check. */
  private boolean varies(Lab lab, CarvedCall call, @Nullable Object result) {
    if (!(result instanceof String || result instanceof Number) || call.outcome.thrown != null) {
      return false;
    }
    try (Trial again = lab.run(scenario, call.script)) {
      return again.run.thrown() == null && !result.equals(again.run.value(scenario.actIndex()));
    }
  }

  public boolean covers(BitSet wanted) {
    BitSet missing = (BitSet) wanted.clone();
    missing.andNot(slots);
    return fault == null && missing.isEmpty();
  }

  int countOf(BitSet wanted) {
    BitSet both = (BitSet) wanted.clone();
    both.and(slots);
    return both.cardinality();
  }
}
