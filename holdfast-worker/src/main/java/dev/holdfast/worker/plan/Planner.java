package dev.holdfast.worker.plan;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.worker.carve.CarvedCall;
import dev.holdfast.worker.observe.Lab;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.Stopwatch;
import java.lang.reflect.Executable;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Tries the ways to build a carved call's inputs, and keeps the best that running it proves. */
public final class Planner {

  private static final int SLOW_MILLIS = 100;
  private static final int VERY_SLOW_MILLIS = 2_500;
  private static final int SHORT_ENOUGH = 4;
  private static final int READABLE = 8;
  private static final int LONGEST = 30;
  private static final int LONGEST_RESTORED = 12;

  /** Stubs take many lines, and without their true answers a test tells another story. */
  private static final int READABLE_WITH_STUBS = 45;

  private static final int SHRINKING_RUNS = 60;
  private static final int SHRINKING_MILLIS = 400;

  /** The best Scenario so far, or why there is none. */
  public static final class Plan {
    public @Nullable Proof best;
    public DropReason fault = DropReason.CANNOT_BUILD;
    public String detail = "";

    /** It cost an earlier worker its life, and the controller has counted that. */
    public boolean isCounted;

    /** Making a test runs a Scenario dozens of times, so after a slow one nothing more is tried. */
    public boolean isSlow;
  }

  private final Lab lab;
  private final Rules rules;
  private final Flows flows;

  public Planner(Lab lab, Rules rules, ClassPath classPath) {
    this.lab = lab;
    this.rules = rules;
    flows = new Flows(classPath);
  }

  /** Through constructors, setters, histories and stubs. */
  public Plan throughApi(CarvedCall call, Access access) throws ReflectiveOperationException {
    Plan plan = new Plan();
    Invoke act = act(call, access);
    if (act == null) {
      plan.fault = DropReason.OUT_OF_REACH;
      return plan;
    }
    BitSet wanted = call.pick.wanted();
    boolean hasObjects = Graphs.count(call.inputs, Node.Kind.OBJECT) > 0 || !call.origins.isEmpty();
    for (Tactic tactic : Tactic.values()) {
      boolean isDone =
          plan.best != null
              && plan.best.covers(wanted)
              && (tactic != Tactic.HISTORY
                  || (plan.best.scenario.weight() <= SHORT_ENOUGH
                      && plan.best.covers(call.slots)
                      && !plan.best.isHollow));
      if (!isDone && !tactic.restores && (hasObjects || tactic == Tactic.GUESS)) {
        attempt(plan, call, access, act, tactic, false, call.hasStubs() ? LONGEST * 2 : LONGEST);
      }
    }
    return plan;
  }

  /** Through static state, private fields, or a file that holds all that the call read. */
  public Plan byRestoring(CarvedCall call, Access access) throws ReflectiveOperationException {
    Plan plan = new Plan();
    Invoke act = act(call, access);
    if (act == null) {
      return plan;
    }
    BitSet wanted = call.pick.wanted();

    boolean hasStatics = !call.statics.isEmpty();
    if (hasStatics) {
      attempt(plan, call, access, act, Tactic.GUESS, true, LONGEST_RESTORED);
    }
    if (plan.best == null || !plan.best.covers(wanted)) {
      attempt(
          plan,
          call,
          access,
          act,
          Tactic.RESTORE,
          hasStatics,
          call.hasStubs() ? LONGEST * 2 : LONGEST_RESTORED);
    }
    for (int statics = 0; statics <= (hasStatics ? 1 : 0); statics++) {
      if (plan.best == null || !plan.best.covers(wanted)) {
        attempt(
            plan,
            call,
            access,
            act,
            Tactic.FILE,
            statics == 1,
            call.hasStubs() ? LONGEST * 2 : LONGEST);
      }
    }
    if (plan.best == null && call.truncated) {
      plan.fault = DropReason.TOO_LARGE;
    }
    return plan;
  }

  private @Nullable Invoke act(CarvedCall call, Access access) throws ReflectiveOperationException {
    Executable target = call.pick.method.in(lab.loader());
    Object self = call.inputs.size() > target.getParameterCount() ? call.inputs.get(0) : null;
    Class<?> receiver =
        self instanceof Node
            ? Types.load(((Node) self).type, lab.loader())
            : target.getDeclaringClass();
    // Nothing but null can be passed for a type that the test cannot name.
    int first = call.inputs.size() - target.getParameterCount();
    for (int i = first; i < call.inputs.size(); i++) {
      if (call.inputs.get(i) != null && !access.canName(target.getParameterTypes()[i - first])) {
        return null;
      }
    }
    return Invoke.find(target, receiver, access);
  }

  private void attempt(
      Plan plan,
      CarvedCall call,
      Access access,
      Invoke act,
      Tactic tactic,
      boolean withStatics,
      int longest)
      throws ReflectiveOperationException {
    try {
      Scenario scenario =
          new Assembly(call, access, tactic, lab.loader(), rules, flows).ending(act, withStatics);
      if (scenario.weight() <= longest * 3) {
        consider(plan, call, scenario, longest);
      }
    } catch (Assembly.DeadEnd e) {
      plan.detail =
          plan.fault == DropReason.CANNOT_BUILD ? String.valueOf(e.getMessage()) : plan.detail;
    }
  }

  private void consider(Plan plan, CarvedCall call, Scenario scenario, int longest) {
    if (plan.isSlow) {
      return;
    }
    Proof proof = new Proof(lab, call, scenario);
    // A first run may also pay for warming up the JDK or Mockito.
    plan.isSlow =
        proof.millis > VERY_SLOW_MILLIS
            || (proof.millis > SLOW_MILLIS && new Proof(lab, call, scenario).millis > SLOW_MILLIS);
    if (plan.isSlow && call.pick.firsts.isEmpty()) {
      plan.fault = DropReason.TOO_SLOW;
      plan.detail = "it is slow, and adds no branch";
      return;
    }
    if (proof.fault != null) {
      if (plan.fault != DropReason.TOUCHES_OUTSIDE) {
        plan.fault = proof.fault;
        plan.detail = proof.detail;
      }
      return;
    }
    BitSet wanted = call.pick.wanted();
    Proof best = plan.best;
    if (best != null && proof.countOf(wanted) < best.countOf(wanted)) {
      return;
    }
    Proof shrunk = shrink(call, proof);
    if (shrunk.scenario.weight() > longest) {
      plan.fault = DropReason.TOO_LARGE;
      plan.detail = "its test would be too long to read";
    } else if (best == null || value(shrunk, wanted) > value(best, wanted)) {
      plan.best = shrunk;
    }
  }

  /** What the call was picked for counts most; then a step must earn its line. */
  private static double value(Proof proof, BitSet wanted) {
    return proof.countOf(wanted) * 1000
        + proof.slots.cardinality() * 0.5
        - proof.scenario.weight()
        - (proof.isHollow ? READABLE : 0);
  }

  private Proof shrink(CarvedCall call, Proof whole) {
    if (whole.scenario.weight() <= 2) {
      return whole;
    }
    long deadline = Stopwatch.millis() + SHRINKING_MILLIS;
    Proof again = new Proof(lab, call, whole.scenario);
    Proof[] last = {whole};
    int readable = call.hasStubs() ? READABLE_WITH_STUBS : READABLE;
    Shrinker.shrink(
        whole.scenario,
        SHRINKING_RUNS,
        smaller -> {
          if (Stopwatch.millis() > deadline) {
            return false;
          }
          Proof proof = new Proof(lab, call, smaller);
          // The values that a long history leaves are not worth its length.
          boolean keepsValues =
              (again.effects != whole.effects || proof.effects == last[0].effects)
                  && (again.conversation != whole.conversation
                      || proof.conversation == last[0].conversation);
          boolean serves =
              proof.covers(whole.slots)
                  && (whole.isHollow || !proof.isHollow)
                  && proof.unanswered <= whole.unanswered
                  && (keepsValues || last[0].scenario.weight() > readable);
          last[0] = serves ? proof : last[0];
          return serves;
        });
    return last[0];
  }
}
