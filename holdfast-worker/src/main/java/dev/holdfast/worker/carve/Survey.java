package dev.holdfast.worker.carve;

import dev.holdfast.agent.rules.MethodRules;
import dev.holdfast.agent.rules.Nesting;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.worker.idle.VirtualClock;
import dev.holdfast.worker.protocol.ReplayReport;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.trace.InternalErrors;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import dev.holdfast.worker.trace.Stopwatch;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The first, light replay: picks the calls that add a branch, a boundary or a kind of outcome. */
final class Survey extends ReplayListener {
  /** Past this, a call is picked only for slots that are new to the whole run. */
  private static final int MOST_PICKS_PER_METHOD = 16;

  /**
   * A long call is slow to carve and seldom gives a test, and the calls inside it have their own.
   */
  private static final int LONG_CALL_ITERATIONS = 200_000;

  private static final int MOST_LONG_PICKS_PER_METHOD = 3;
  private static final int MAX_DIVERGED_PICKS_PER_METHOD = 4;
  private static final int SLOW_MILLIS = 1_000;

  /** Slightly less is skipped than a timeout of one second. */
  private static final int MAX_WAIT_MILLIS = 900;

  private static final int MAX_REPORTED_CALLERS = 8;

  /** Every slot that a replay reached outside static initializers. */
  final BitSet reached = new BitSet();

  final ReplayReport report = new ReplayReport();

  /** Set for a partial replay of main. */
  @Nullable StopCondition stopCondition;

  Divergence divergence = new Divergence(null);

  private final InitializerSlots initializerSlots = new InitializerSlots(report);
  private final Rules rules;
  private final Map<MethodSite, Tally> tallies = new HashMap<>();
  private final List<Frame> stack = new ArrayList<>();
  private Map<Long, Pick> picks = new HashMap<>();
  private final List<Pick> picksSinceLastThrow = new ArrayList<>();
  private @Nullable Throwable lastThrown;

  Survey(Rules rules) {
    this.rules = rules;
  }

  /** The picks of the replay that has just ended, by their keys. */
  Map<Long, Pick> takePicks(boolean wasStopped) {
    Map<Long, Pick> taken = picks;
    picks = new HashMap<>();
    for (Frame unfinished : stack) {
      if (wasStopped && unfinished.tally != null && unfinished.pick != null) {
        // A capture of the method may still cover these slots.
        unfinished.tally.slots.andNot(unfinished.pick.own);
        unfinished.pick.slowness = "it was still running when the replay stopped";
        taken.put(Pick.key(unfinished.pick.method, unfinished.ordinal), unfinished.pick);
      }
    }
    stack.clear();
    for (Pick pick : taken.values()) {
      if (pick.followsDivergence) {
        // A capture of a real call is preferred.
        tally(pick.method).slots.andNot(pick.own);
      }
    }
    return taken;
  }

  /** The picks that ended while the exception that ended the replay unwound the stack. */
  List<Pick> getPicksUnwoundBy(@Nullable Throwable thrown) {
    boolean isLastThrown =
        thrown != null && lastThrown != null && InternalErrors.hasCause(thrown, lastThrown);
    return isLastThrown ? new ArrayList<>(picksSinceLastThrow) : new ArrayList<>();
  }

  /** The methods that have been called so far, as Class#method. */
  Set<String> methodsCalled() {
    return tallies.keySet().stream().map(MethodSite::label).collect(Collectors.toSet());
  }

  /** Makes slots new again, when the replay that reached them is not to be trusted. */
  void forget(Collection<Pick> untrusted) {
    for (Pick pick : untrusted) {
      tally(pick.method).slots.andNot(pick.own);
      reached.andNot(pick.firsts);
    }
  }

  @Override
  public void initializing() {
    stack.add(new Frame(null, null, -1, false));
    initializerSlots.onStart();
  }

  @Override
  public void initialized(MethodSite initializer) {
    pop(null);
    initializerSlots.onEnd(initializer.owner);
  }

  @Override
  public void entered(MethodSite method, @Nullable Object receiver, @Nullable Object[] arguments) {
    if (hasEnded()) {
      return;
    }
    if (stopCondition != null) {
      stopCondition.onCall();
    }
    Tally tally = tally(method);
    Frame caller = stack.isEmpty() ? null : stack.get(stack.size() - 1);
    boolean hidden = caller != null && caller.hidesCallees;
    boolean eligible =
        tally.included
            && !hidden
            && (tally.open == 0 || tally.rules.nesting == Nesting.ALL)
            && (receiver == null || !tally.isOverriddenIn(receiver.getClass()));
    Frame frame = new Frame(method, tally, nextOrdinal(method), eligible);
    frame.owner = eligible ? frame : caller == null ? null : caller.owner;
    frame.hidesCallees = hidden || (eligible && tally.rules.nesting == Nesting.OUTER_ONLY);
    tally.open++;
    stack.add(frame);
  }

  @Override
  public void reached(int slot) {
    Frame owner = stack.isEmpty() ? null : stack.get(stack.size() - 1).owner;
    if (owner != null && owner.tally != null && !owner.tally.slots.get(slot) && !hasEnded()) {
      owner.tally.slots.set(slot);
      owner.pick().own.set(slot);
    }
    if (!hasEnded()) {
      divergence.onSlot(slot);
    }
    if (Trace.isInitializing()) {
      initializerSlots.onSlot(slot);
    }
    if (stopCondition != null && stopCondition.onSlot(slot) && !Trace.isInitializing()) {
      stop();
    }
    if (!reached.get(slot) && !Trace.isInitializing() && !hasEnded()) {
      reached.set(slot);
      if (Sites.slot(slot).kind == Slot.Kind.ENTRY) {
        report.callersByEntry.put(Sites.slot(slot).stableId, listCallers());
      }
      for (Frame frame : stack) {
        if (frame.eligible) {
          frame.pick().firsts.set(slot);
        }
      }
    }
  }

  private List<String> listCallers() {
    Set<String> labels = new LinkedHashSet<>();
    for (int index = stack.size() - 1;
        index >= 0 && labels.size() < MAX_REPORTED_CALLERS;
        index--) {
      Frame frame = stack.get(index);
      if (frame.eligible && frame.method != null) {
        labels.add(frame.method.label());
      }
    }
    return new ArrayList<>(labels);
  }

  @Override
  @Nullable MethodSite getOpenMethod(int distance) {
    return distance < stack.size() ? stack.get(stack.size() - 1 - distance).method : null;
  }

  /** A catch block has no slot, so surviving a collaborator's exception counts as an outcome. */
  @Override
  public void answered(Object collaborator, @Nullable Object result, @Nullable Throwable thrown) {
    if (thrown != null && Stubs.typeOf(collaborator) != null) {
      stack.forEach(frame -> frame.setback = thrown.getClass().getName());
    }
  }

  @Override
  public void exited(MethodSite method, @Nullable Object result, @Nullable Throwable thrown) {
    Frame frame = hasEnded() ? null : pop(method);
    if (thrown != null) {
      if (lastThrown == null || !InternalErrors.hasCause(thrown, lastThrown)) {
        picksSinceLastThrow.clear();
      }
      lastThrown = thrown;
    }
    if (frame == null || frame.tally == null || !frame.eligible) {
      return;
    }
    Tally tally = frame.tally;
    boolean wasSuperCall =
        method.isConstructor()
            && result != null
            && !result.getClass().getName().equals(method.owner);
    if (wasSuperCall || (thrown != null && !tally.rules.pins(thrown.getClass()))) {
      if (frame.pick != null) {
        tally.slots.andNot(frame.pick.own);
      }
      return;
    }
    if (divergence.hitCount > frame.divergenceCountBefore) {
      pickDivergedCall(frame, tally);
      return;
    }
    int call = tally.calls++;
    String kind = Outcomes.kind(result, thrown);
    boolean isNewOutcome =
        tally.outcomes.add(frame.setback.isEmpty() ? kind : kind + frame.setback);
    if (frame.pick == null && !isNewOutcome) {
      if (call != 1 && call != 2 && call != 9 && call != 40) {
        return;
      }
      frame.pick().isSpare = true;
    }
    if (iterations() - frame.iterationsBefore > LONG_CALL_ITERATIONS
        && (frame.pick().isSpare || tally.longPicks++ >= MOST_LONG_PICKS_PER_METHOD)) {
      return;
    }
    if (tally.picks++ < MOST_PICKS_PER_METHOD || !frame.pick().firsts.isEmpty()) {
      Pick pick = frame.pick();
      pick.followsDivergence = divergence.hitCount > 0;
      pick.waitMillis = VirtualClock.getSkippedWaitMillis() - frame.skippedWaitMillisBefore;
      if (pick.waitMillis > MAX_WAIT_MILLIS) {
        pick.slowness = "it waited for a second or more";
      } else if (Stopwatch.millis() - pick.pickedAt > SLOW_MILLIS) {
        pick.slowness = "it took over a second";
      }
      picks.put(Pick.key(method, frame.ordinal), frame.pick());
      if (lastThrown != null) {
        picksSinceLastThrow.add(frame.pick());
      }
    }
  }

  /** It is carved only to find a conflict with a written test, so its slots stay new. */
  private void pickDivergedCall(Frame frame, Tally tally) {
    Pick pick = frame.pick();
    tally.slots.andNot(pick.own);
    pick.hasDiverged = true;
    if (iterations() - frame.iterationsBefore <= LONG_CALL_ITERATIONS
        && VirtualClock.getSkippedWaitMillis() == frame.skippedWaitMillisBefore
        && tally.divergedPickCount++ < MAX_DIVERGED_PICKS_PER_METHOD) {
      picks.put(Pick.key(pick.method, frame.ordinal), pick);
    }
  }

  /** Also removes any frames above it whose exit was not seen. */
  private @Nullable Frame pop(@Nullable MethodSite method) {
    while (!stack.isEmpty()) {
      Frame frame = stack.remove(stack.size() - 1);
      if (frame.tally != null) {
        frame.tally.open--;
      }
      if (frame.method == method) {
        return frame;
      }
    }
    return null;
  }

  @Override
  void begin() {
    super.begin();
    picksSinceLastThrow.clear();
    lastThrown = null;
    tallies.values().forEach(tally -> tally.open = 0);
  }

  private Tally tally(MethodSite method) {
    Tally tally = tallies.get(method);
    if (tally == null) {
      tally = new Tally(method, rules);
      tallies.put(method, tally);
    }
    return tally;
  }

  /** What the calls of one method have shown so far. */
  private static final class Tally {
    final MethodSite method;
    final boolean included;
    final MethodRules rules;
    final BitSet slots = new BitSet();
    final Set<Object> outcomes = new HashSet<>();
    final Map<Class<?>, Boolean> overridden = new HashMap<>();
    @Nullable Class<?> lastReceiver;
    boolean isOverriddenInLast;
    int open;
    int calls;
    int picks;
    int longPicks;
    int divergedPickCount;

    Tally(MethodSite method, Rules all) {
      this.method = method;
      included = all.includesMethod(method.owner, method.name);
      rules = all.forMethod(method.owner, method.name);
    }

    /** If so, the method can only have been reached by a {@code super} call. */
    boolean isOverriddenIn(Class<?> receiver) {
      if (receiver != lastReceiver) {
        lastReceiver = receiver;
        isOverriddenInLast = overridden.computeIfAbsent(receiver, this::findsOverride);
      }
      return isOverriddenInLast;
    }

    private boolean findsOverride(Class<?> receiver) {
      try {
        Executable target = method.in(receiver.getClassLoader());
        for (Class<?> type = receiver;
            type != null && type != target.getDeclaringClass();
            type = type.getSuperclass()) {
          if (target.getDeclaringClass().isAssignableFrom(type)
              && Members.declared(type, method.name, target.getParameterTypes()) != null) {
            return true;
          }
        }
        return false;
      } catch (ReflectiveOperationException | LinkageError e) {
        return true;
      }
    }
  }

  /** A call in progress; without a method, a static initializer. */
  private final class Frame {
    final @Nullable MethodSite method;
    final @Nullable Tally tally;
    final int ordinal;
    final boolean eligible;
    final long iterationsBefore = iterations();
    final long divergenceCountBefore = divergence.hitCount;
    final long skippedWaitMillisBefore = VirtualClock.getSkippedWaitMillis();

    /** The nearest eligible call, which answers for the slots reached here. */
    @Nullable Frame owner;

    boolean hidesCallees;

    /** The class of the last exception that a collaborator threw during it. */
    String setback = "";

    @Nullable Pick pick;

    Frame(@Nullable MethodSite method, @Nullable Tally tally, int ordinal, boolean eligible) {
      this.method = method;
      this.tally = tally;
      this.ordinal = ordinal;
      this.eligible = eligible;
    }

    Pick pick() {
      if (pick == null) {
        pick = new Pick(Objects.requireNonNull(method), ordinal, iterationsBefore);
      }
      return pick;
    }
  }
}
