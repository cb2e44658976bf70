package dev.holdfast.worker.generate;

import dev.holdfast.agent.rules.MethodRules;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.worker.carve.CarvedCall;
import dev.holdfast.worker.carve.Outcomes;
import dev.holdfast.worker.carve.Pick;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.mutate.Sharpener.Sharpened;
import dev.holdfast.worker.observe.Lab;
import dev.holdfast.worker.observe.Observer;
import dev.holdfast.worker.observe.Observer.Observation;
import dev.holdfast.worker.plan.Planner;
import dev.holdfast.worker.plan.Planner.Plan;
import dev.holdfast.worker.plan.Proof;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import dev.holdfast.worker.trace.Stopwatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Offers tests for one class's carved calls: through the API first, by restoring only for what that
 * missed.
 */
final class Pinner {
  private static final long HEAVY_WAIT_MILLIS = 50;
  private static final long ITERATIONS_TO_ARRANGE = 400_000;
  private static final long HEAVY_ITERATIONS = 150_000;
  private static final int MOST_DATA_BYTES = 512 << 10;

  private final Job job;
  private final Rules rules;
  private final Consumer<Message> controller;
  private final Lab lab;
  private final Planner planner;
  private final Observer observer;
  private final Sharpening sharpening;
  private final MethodTimeLimits timeLimits;
  private final InjectedFields injectedFields;

  /** The indexes of the calls that wait for the second round of drafting. */
  private final Set<Integer> postponed = new HashSet<>();

  private final Deque<Offered> toSharpen = new ArrayDeque<>();
  private final Set<MethodSite> pinned = new HashSet<>();

  private final List<CarvedCall> calls = new ArrayList<>();

  /** The calls that coverage did not need, each with whether it would take restoring. */
  private final Map<Integer, Boolean> leftOver = new LinkedHashMap<>();

  final RecordedTests open = new RecordedTests();

  Pinner(
      String className,
      Job job,
      Rules rules,
      Lab lab,
      Planner planner,
      Observer observer,
      InjectedFields injectedFields,
      Consumer<Message> controller) {
    this.injectedFields = injectedFields;
    this.job = job;
    this.rules = rules;
    this.lab = lab;
    this.planner = planner;
    this.observer = observer;
    this.controller = controller;
    sharpening = new Sharpening(className, lab, observer);
    timeLimits = new MethodTimeLimits(job.deadline - System.currentTimeMillis());
  }

  void add(CarvedCall call) {
    calls.add(call);
  }

  /** Offers sharper drafts of the tests, and further tests for the mutants that those miss. */
  void sharpen() {
    sharpenAll();
    // A first call often has blank values, with which a broken method gives the same result.
    leftOver.forEach(
        (index, restoring) -> {
          CarvedCall call = calls.get(index);
          if (!isHeavy(call) && sharpening.hasSurvivorAt(call.slots)) {
            attempt(index, "further call", restoring);
            sharpenAll();
          }
        });
  }

  private void sharpenAll() {
    lab.limitIterations(ITERATIONS_TO_ARRANGE * 10);
    for (Offered test; !Host.stopRequested() && (test = toSharpen.poll()) != null; ) {
      String unit = "mutants for " + test.pick;
      MethodSite method = test.pick.method;
      if (job.lost.contains(unit)) {
        timeLimits.addLostUnit(method.label());
      } else if (test.loader == lab.loader() && !timeLimits.isExhausted(method.label())) {
        controller.accept(new Message.Started(unit, method.label(), timeLimits.unitTimeoutMillis));
        long startMillis = Stopwatch.millis();
        Optional.ofNullable(test.sharpened.get()).ifPresent(controller);
        timeLimits.addCpuTime(method.label(), Stopwatch.millis() - startMillis);
      }
    }
  }

  /** Offers the tests that coverage needs, for the heavy calls or for the others. */
  void draft(boolean heavy) {
    Map<Integer, Plan> shortfalls = new LinkedHashMap<>();
    for (int i = 0; i < calls.size(); i++) {
      CarvedCall call = calls.get(i);
      if (!heavy && (isHeavy(call) || timeLimits.isSlow(call.pick.method.label()))) {
        postponed.add(i);
      }
      if (postponed.contains(i) != heavy) {
        continue;
      }
      if (call.pick.isSpare && pinned.contains(call.pick.method)) {
        leftOver.put(i, false);
        continue;
      }
      Plan plan = attempt(i, "call", false);
      if (plan.isCounted
          || (plan.isSlow && plan.best == null)
          || plan.fault == DropReason.OUT_OF_REACH) {
        drop(call, plan, plan.detail);
      } else if (plan.best == null || !plan.best.covers(call.pick.wanted())) {
        shortfalls.put(i, plan);
      }
    }
    for (Map.Entry<Integer, Plan> shortfall : new ArrayList<>(shortfalls.entrySet())) {
      CarvedCall call = calls.get(shortfall.getKey());
      BitSet missing = call.pick.wanted();
      missing.andNot(open.slots);
      boolean lacksTestOfInjectedState =
          !call.pick.isSpare
              && !pinned.contains(call.pick.method)
              && injectedFields.isAnyUsedBy(call);
      if (lacksTestOfInjectedState
          || missing.stream().anyMatch(slot -> Sites.slot(slot).kind != Slot.Kind.BOUNDARY)) {
        Plan plan = attempt(shortfall.getKey(), "restored call", true);
        if (plan.best == null && shortfall.getValue().best == null) {
          drop(call, plan, plan.detail);
        }
        continue;
      }
      leftOver.put(shortfall.getKey(), true);
      if (!call.pick.isSpare && !pinned.contains(call.pick.method)) {
        Plan plan = shortfall.getValue();
        drop(
            call,
            plan,
            plan.detail + (plan.detail.isEmpty() ? "" : "; ") + Message.Dropped.REACHED_ANYWAY);
      }
    }
  }

  private void drop(CarvedCall call, Plan plan, String detail) {
    // Making a hidden object is a part of its maker's call.
    boolean isNoLoss =
        plan.fault == DropReason.OUT_OF_REACH
            && (call.pick.isSpare || call.pick.method.isConstructor());
    if (!plan.isCounted && !isNoLoss) {
      controller.accept(new Message.Dropped(plan.fault, call.pick.method.label(), detail));
    }
  }

  private Plan attempt(int index, String kind, boolean restoring) {
    CarvedCall call = calls.get(index);
    MethodSite method = call.pick.method;
    String unit = kind + " " + index + " of " + method.owner;
    if (job.lost.contains(unit)) {
      timeLimits.addLostUnit(method.label());
      Plan fatal = new Plan();
      fatal.isCounted = true;
      return fatal;
    } else if (Host.stopRequested()) {
      return failure(DropReason.OUT_OF_TIME, "");
    } else if (timeLimits.isExhausted(method.label())) {
      return failure(DropReason.TOO_SLOW, "other calls of it used up the time for one method");
    }
    controller.accept(new Message.Started(unit, method.label(), timeLimits.unitTimeoutMillis));
    long startMillis = Stopwatch.millis();
    lab.renewIfSpoiled();
    lab.limitIterations(call.iterations * 4 + ITERATIONS_TO_ARRANGE);
    try {
      Class<?> tested = Types.load(method.owner, lab.loader());
      Access access = Access.forTestsOf(tested, job.closedPackages);
      Plan plan = restoring ? planner.byRestoring(call, access) : planner.throughApi(call, access);
      return plan.best == null ? plan : offer(call, plan, plan.best, tested, access);
    } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException e) {
      return failure(DropReason.MISSING_CLASS, e.toString());
    } catch (RuntimeException e) {
      return failure(DropReason.OWN_FAULT, e + " at " + e.getStackTrace()[0]);
    } finally {
      timeLimits.addCpuTime(method.label(), Stopwatch.millis() - startMillis);
    }
  }

  private Plan offer(CarvedCall call, Plan plan, Proof proof, Class<?> tested, Access access) {
    MethodSite method = call.pick.method;
    MethodRules methodRules = rules.forMethod(method.owner, method.name);
    Observation observation =
        observer.observe(proof.scenario, call.script, access, methodRules.ignoreFields);
    if (observation == null) {
      return failure(DropReason.UNSTABLE, "it did not end the same way twice");
    }
    BiFunction<Observation, LongStream, @Nullable Draft> drafter =
        (seen, mutants) ->
            addCallTraits(
                call,
                Drafter.draft(
                    seen,
                    tested,
                    method.label(),
                    LongStream.concat(goals(call, proof), mutants),
                    access,
                    methodRules,
                    job.framework));
    Draft draft = drafter.apply(observation, LongStream.empty());
    if (draft == null) {
      return failure(DropReason.NOTHING_TO_ASSERT, "");
    }
    if (draft.resources.values().stream().mapToLong(data -> data.length).sum() > MOST_DATA_BYTES) {
      return failure(DropReason.TOO_LARGE, "its data files would take over 512 KB");
    }
    if (observation.namesRealLocation) {
      return failure(DropReason.REAL_LOCATION, "");
    }
    if (lab.machinePaths.areIn(draft)) {
      return failure(DropReason.TOUCHES_OUTSIDE, "its inputs name a folder of this machine");
    }
    boolean isOpen = !draft.traits.contains(Draft.Trait.PRIVATE_NAMES);

    controller.accept(draft);
    if (call.pick.hasDiverged) {
      return plan;
    }
    if (isOpen) {
      pinned.add(method);
      open.called.add(method.label());
      open.slots.or(observation.slots);
    }
    if (plan.isSlow || isHeavy(call)) {
      return plan;
    }
    if (isOpen) {
      open.scenarios.add(proof.scenario);
    }
    toSharpen.add(
        new Offered(
            call.pick,
            () -> {
              Sharpened sharp = sharpening.sharpen(observation, access, methodRules.ignoreFields);
              if (isOpen) {
                open.exposed.addAll(sharp.exposed);
              }
              return sharp.exposed.isEmpty()
                  ? null
                  : drafter.apply(sharp.observation, sharp.goals());
            }));
    return plan;
  }

  private @Nullable Draft addCallTraits(CarvedCall call, @Nullable Draft draft) {
    if (draft == null) {
      return null;
    }
    if (draft.traits.contains(Draft.Trait.PRIVATE_NAMES) && injectedFields.isAnyUsedBy(call)) {
      draft.traits.add(Draft.Trait.INJECTED_STATE);
    }
    if (call.pick.hasDiverged) {
      draft.traits.add(Draft.Trait.DIVERGED);
    } else if (call.pick.followsDivergence) {
      draft.traits.add(Draft.Trait.VARIED);
    }
    return draft;
  }

  /** A method's own slots count again when it is called directly: that test locates the fault. */
  private static LongStream goals(CarvedCall call, Proof proof) {
    MethodSite method = call.pick.method;
    long directly = Slot.stableId("called " + method);
    String outcome =
        call.outcome.thrown != null ? call.outcome.thrown : Outcomes.kind(call.outcome.value, null);
    return LongStream.concat(
        LongStream.of(directly, Slot.stableId(method + outcome + call.setback())),
        proof.slots.stream()
            .filter(slot -> call.pick.own.get(slot) || Sites.slot(slot).method == method)
            .mapToLong(slot -> Sites.slot(slot).stableId * 31 + directly));
  }

  /** A test that has been offered, and the way to a sharper draft of it. */
  private final class Offered {
    final Pick pick;
    final ClassLoader loader = lab.loader();
    final Supplier<@Nullable Draft> sharpened;

    Offered(Pick pick, Supplier<@Nullable Draft> sharpened) {
      this.pick = pick;
      this.sharpened = sharpened;
    }
  }

  /** Such a call gets a test if coverage needs it, but is not run again for each mutant. */
  static boolean isHeavy(CarvedCall call) {
    return call.iterations > HEAVY_ITERATIONS || call.pick.waitMillis > HEAVY_WAIT_MILLIS;
  }

  private static Plan failure(DropReason reason, String detail) {
    Plan plan = new Plan();
    plan.fault = reason;
    plan.detail = detail;
    return plan;
  }
}
