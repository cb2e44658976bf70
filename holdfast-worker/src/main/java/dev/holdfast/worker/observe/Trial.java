package dev.holdfast.worker.observe;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.runtime.state.StateText;
import dev.holdfast.runtime.tape.Unanswered;
import dev.holdfast.worker.effects.Script;
import dev.holdfast.worker.effects.World;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.scenario.InternalFailures;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.StubCall;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.trace.InternalErrors;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One watched run of a Scenario, within limits. Closing it undoes its changes to static state. */
public final class Trial implements AutoCloseable {

  private static final long MILLIS = 10_000;
  private static final int ARGUMENT_SNAPSHOT_LIMIT = 300;

  /** Static state that took more work than this is a cache, which later trials may as well keep. */
  private static final long WORK_WORTH_KEEPING = 20_000;

  public final Run run;
  public final World world;

  final Watch watch;
  private final Lab lab;
  private boolean keepsChanges;
  private final Trace trace;
  private final int denialsBefore = Guards.denials();

  Trial(Lab lab, Scenario scenario, Script script, Watch watch) {
    this.lab = lab;
    this.watch = watch;
    run = new Run(scenario);
    watch.run = run;
    world = World.forScenario(script);
    trace = Trace.start(watch, lab.iterations, MILLIS);
    run.advanceTo(scenario.actIndex());
  }

  public void act() {
    world.beginAct();
    watch.phase = Watch.Phase.ACT;
    run.advanceTo(run.scenario.size());
    watch.phase = Watch.Phase.QUERY;
  }

  /** Why the trial so far says nothing about the act's behaviour; null if it does. */
  public @Nullable DropReason fault() {
    Throwable thrown = run.thrown();
    if (thrown != null) {
      InternalErrors.recordIfThrownInternally(thrown);
    }
    DropReason fault = faultOf(run, trace, denialsBefore);
    return fault == null && run.completed() < run.scenario.actIndex()
        ? DropReason.CANNOT_BUILD
        : fault;
  }

  static @Nullable DropReason faultOf(Run run, Trace trace, int denialsBefore) {
    Throwable thrown = run.thrown();
    if (Guards.denials() != denialsBefore || thrown instanceof Unanswered) {
      return DropReason.TOUCHES_OUTSIDE;
    } else if (trace.ranAway() || thrown instanceof VirtualMachineError) {
      return DropReason.TOO_SLOW;
    } else if (thrown instanceof LinkageError) {
      return DropReason.MISSING_CLASS;
    }
    if (thrown != null) {
      InternalErrors.recordIfInternal(thrown);
    }
    Throwable internalError = InternalErrors.getFirst();
    return internalError == null ? null : InternalFailures.getDropReason(internalError);
  }

  /**
   * Its branches, writes and iterations so far: a measure of time that is the same in every run.
   */
  long work() {
    return watch.work + lab.iterations - Trace.fuel();
  }

  /** The slots reached so far, leaving out static initializers. */
  public BitSet slots() {
    return watch.slots;
  }

  public BitSet actSlots() {
    return watch.actSlots;
  }

  /** Whether the check holds, with no exception. */
  public boolean passes(Check check) {
    return check.passes(run);
  }

  /** How many times the program used an answer that no stub had been taught. */
  public long unansweredQuestions() {
    if (run.stubCalls.isEmpty()) {
      return 0;
    }
    CallSites sites = new CallSites(run.scenario.act().op);
    return run.stubCalls.stream()
        .filter(call -> !call.wasExpected && call.method.getReturnType() != void.class)
        .filter(call -> !sites.ignoresResultOf(call.method))
        .count();
  }

  /** Differs between two trials if their acts gave or wrote different plain values. */
  public long digestOfEffects() {
    long digest = digest(run.value(run.scenario.actIndex()));

    for (Watch.Place place : watch.written) {
      Field field = place.field;
      if (field == null) {
        digest += digest(place.object);
      } else if (!(place.object instanceof Class)) {
        digest += field.getName().hashCode() * (digest(Fields.get(field, place.object)) + 1);
      }
    }
    return digest;
  }

  /** Differs between two trials if their stubs were given different values, or threw. */
  public long digestOfStubCalls() {
    long digest = 0;
    for (StubCall call : run.stubCalls) {
      digest = digest * 31 + (call.threw ? 1 : 0);
      for (Object argument : call.arguments) {
        digest = digest * 31 + digestContent(argument);
      }
    }
    return digest;
  }

  private static long digestContent(@Nullable Object argument) {
    Snapshot snapshot =
        new Snapshot(
            live -> Stubs.typeOf(live) == null ? null : new Node(Node.Kind.STUB, "stub"),
            ARGUMENT_SNAPSHOT_LIMIT);
    return Literals.isPlain(argument)
        ? digest(argument)
        : StateText.write(Collections.singletonMap("argument", snapshot.take(argument))).hashCode();
  }

  private static long digest(@Nullable Object value) {
    if (value == null) {
      return 0;
    } else if (Literals.isPlain(value) || value instanceof StringBuilder || value instanceof Enum) {
      return (value instanceof Enum ? ((Enum<?>) value).name() : value.toString()).hashCode();
    }
    if (value instanceof Optional) {
      return ((Optional<?>) value).isPresent() ? 2 : 3;
    } else if (value instanceof ArrayList) {
      return ((ArrayList<?>) value).isEmpty() ? 4 : 5;
    }

    return value.getClass().isArray() && !(value instanceof Object[])
        ? Arrays.deepHashCode(new Object[] {value})
        : 1;
  }

  public boolean changedStatics() {
    return !watch.changedStatics.isEmpty();
  }

  /**
   * Lets its changes stay if they only filled caches: final fields that pass the test, and that a
   * second run leaves alone.
   */
  public boolean keepCaches(Predicate<Field> mayBeCache) {
    keepsChanges =
        fault() == null
            && watch.changedStatics.stream()
                .allMatch(field -> Modifier.isFinal(field.getModifiers()) && mayBeCache.test(field))
            && staticsChangedEveryTime().isEmpty();
    return keepsChanges;
  }

  /** The static fields that a second run changes again; a cache is filled only once. */
  Set<Field> staticsChangedEveryTime() {
    Set<Field> first = new LinkedHashSet<>(watch.changedStatics);
    first.forEach(lab.shared()::survey);
    first.retainAll(watch.leftChanged);
    watch.changedStatics.clear();
    watch.phase = Watch.Phase.ARRANGE;
    try (Run again = new Run(run.scenario)) {
      again.advanceTo(run.scenario.actIndex());
      world.beginAct();
      again.advanceTo(run.scenario.size());
    }
    first.removeIf(field -> !watch.changedStatics.contains(field) && !Watch.isThreadLocal(field));
    return first;
  }

  @Override
  public void close() {
    Map<Field, Number> counters = watch.counters();
    counters.keySet().removeIf(run::putsBack);
    try {
      run.close();
    } finally {
      world.close();
      trace.close();
      watch.undoOfThreadLocals.close();
      if (watch.work < WORK_WORTH_KEEPING && !keepsChanges) {
        watch.undo.close();
      } else {
        watch.changedStatics.forEach(lab.shared()::survey);
        counters.forEach((field, before) -> Fields.set(field, null, before));
      }
      if (watch.initializerWasDenied) {
        lab.spoil();
      }
      Scratch.empty();
    }
  }
}
