package dev.holdfast.explore.diff;

import dev.holdfast.agent.rules.NamePattern;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.explore.build.Binder;
import dev.holdfast.explore.build.Told;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.tape.Unanswered;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.observe.Accessors;
import dev.holdfast.worker.observe.Lab;
import dev.holdfast.worker.observe.QuickTrial;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.trace.Addition;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.Detail;
import dev.holdfast.worker.trace.Hooks;
import dev.holdfast.worker.trace.Instrumenter;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.ProgramLoader;
import dev.holdfast.worker.trace.Trace;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** One loaded copy of one build, which runs Scenarios and says how they behaved. */
final class Copy extends QuickTrial {
  /** Several times what the search allows, so that a slower build is not taken for a broken one. */
  static final long FUEL = 400_000;

  /** Longer than any pause of a call that the other build finishes at once. */
  private static final long CONFIRMATION_TIMEOUT_MILLIS = 5_000;

  /** Every combination of inverted answers to the first four queries is tried. */
  private static final int INVERSION_MASKS = 16;

  private static final ConsoleCapture OUTPUT = new ConsoleCapture(System::setOut);
  private static final ConsoleCapture ERROR_OUTPUT = new ConsoleCapture(System::setErr);

  /** Recursion has no loop that would use up iterations. */
  private static final Addition ENTRY_PROBES =
      (type, method, site, own) ->
          method.instructions.insert(
              new MethodInsnNode(
                  Opcodes.INVOKESTATIC, Type.getInternalName(Hooks.class), "loop", "()V"));

  /** The classes of lambdas that broke a limit when they were called. */
  final Set<Class<?>> unsafeLambdas = new HashSet<>();

  final Binder binder;

  /** Of the latest run, in the order in which they were first reached. */
  final Set<Integer> slots = new LinkedHashSet<>();

  final SystemProperties systemProperties = new SystemProperties();

  /** Of the latest run. */
  Sight.Omissions omissions = new Sight.Omissions();

  private final Lab lab;
  private final Accessors accessors = new Accessors(Access.PUBLIC);
  private final Map<Class<?>, List<Op>> accessorsByType = new HashMap<>();
  private final Map<Class<?>, List<Op>> gettersByType = new HashMap<>();
  private final Predicate<Invoke> isExcluded;
  private CallRecorder recorder = new CallRecorder(new ContentReader(this), 0);
  private boolean isConfirming;

  Copy(Lab lab, Rules rules) {
    super(lab);
    this.lab = lab;
    binder = new Binder(lab.loader());
    isExcluded =
        call ->
            rules.excludes().stream()
                .map(NamePattern::new)
                .anyMatch(
                    pattern -> pattern.matchesMethod(call.owner.getName(), call.target.getName()));
  }

  /** Gives fresh copies of a build that report no slots. */
  static Supplier<Copy> of(List<String> entries, Rules rules, List<CoverageGoal> goals)
      throws IOException {
    Guards.addClassPath(entries);
    ClassPath classPath = new ClassPath(entries);
    Instrumenter probes = new Instrumenter(Detail.STATE, className -> false);
    probes.adding(new GoalProbes(goals)).adding(new DiscardProbes()).adding(ENTRY_PROBES);
    return () -> new Copy(new Lab(classPath, probes), rules);
  }

  /** Null if there is no Scenario, or if the run says nothing about the program. */
  @Nullable Inspection inspect(@Nullable Scenario scenario) {
    return inspect(scenario, FUEL, null, 0);
  }

  /** Runs it with higher limits, and reads only what {@code key} needs. */
  @Nullable Inspection confirm(@Nullable Scenario scenario, long fuel, String key) {
    isConfirming = true;
    try {
      return inspect(scenario, fuel, key, 0);
    } finally {
      isConfirming = false;
    }
  }

  /**
   * Adds to {@code calls} those that the Scenario makes when its collaborators answer otherwise.
   */
  void addAlternativeCalls(@Nullable Scenario scenario, CallLog calls) {
    for (int mask = 1; mask <= INVERSION_MASKS; mask++) {
      Inspection inverted =
          inspect(scenario, FUEL, Behaviour.COMMANDS, mask == INVERSION_MASKS ? -1 : mask);
      if (inverted != null) {
        calls.alternativeCalls.addAll(inverted.behaviour.calls.calls);
      }
      if (inverted != null && inverted.behaviour.hasTimedOut) {
        return;
      }
    }
  }

  private @Nullable Inspection inspect(
      @Nullable Scenario scenario, long fuel, @Nullable String onlyKey, int inversionMask) {
    if (scenario == null) {
      return null;
    }
    slots.clear();
    omissions = new Sight.Omissions();
    systemProperties.reset();
    OUTPUT.reset();
    ERROR_OUTPUT.reset();
    ContentReader reader = new ContentReader(this);
    recorder = new CallRecorder(reader, inversionMask);
    CallLog calls = recorder.startLog();
    ClassLoader outer = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(lab.loader());
    int denialsBefore = Guards.denials();
    GoalProbes.startRecording();
    try (QuickTrial open = this) {
      Run run = open.start(scenario, Told.answersIn(scenario), fuel);
      recorder.finishLog(run);
      Throwable thrown = run.thrown();
      // The search's lambdas throw AbstractMethodError for a default method, which a real one runs.
      if (reader.hasBrokenLimit()
          || thrown instanceof AbstractMethodError
          || thrown instanceof Invoke.Misfit
          || thrown instanceof Unanswered) {
        return null;
      }
      String stop = describeStop(thrown, fuel, Guards.denials() - denialsBefore);
      Inspection inspection = new Inspection(run, this, reader, calls, stop);
      inspection.behaviour.work = work();
      inspection.behaviour.hasTimedOut =
          isOverLimit() && Trace.fuel() >= 0 && !(thrown instanceof VirtualMachineError);
      return inspection.observe(OUTPUT.getText(), ERROR_OUTPUT.getText(), onlyKey)
          ? inspection
          : null;
    } finally {
      GoalProbes.stopRecording();
      Thread.currentThread().setContextClassLoader(outer);
    }
  }

  /** Why the steps were stopped; null if they were not. */
  private @Nullable String describeStop(@Nullable Throwable thrown, long fuel, int denialCount) {
    if (denialCount == 1 && Guards.lastExitStatus() != null) {
      return Behaviour.EXITS + Guards.lastExitStatus();
    } else if (denialCount > 0) {
      return Behaviour.DENIED + Guards.lastDenial();
    } else if (!isOverLimit()) {
      return null;
    }
    String reason =
        thrown instanceof VirtualMachineError
            ? thrown.getClass().getSimpleName()
            : Trace.fuel() < 0
                ? String.format(Locale.ROOT, "stopped after %,d iterations and calls", fuel)
                : "stopped after " + getTimeoutMillis() / 1000 + " s";
    return Behaviour.ENDLESS + " (" + reason + ")";
  }

  @Override
  protected long getTimeoutMillis() {
    return isConfirming ? CONFIRMATION_TIMEOUT_MILLIS : super.getTimeoutMillis();
  }

  Set<String> getRequestedResources() {
    return lab.loader().getRequestedResources();
  }

  CallLog startCallLog() {
    return recorder.startLog();
  }

  /** {@code onObject} gets the program's objects that the value contains. */
  String describeValue(@Nullable Object value, Consumer<Object> onObject) {
    try {
      return Sight.of(value, onObject, omissions);
    } catch (Throwable thrown) {
      return "an object that " + describeThrown(thrown) + " when it is read";
    }
  }

  String describeThrown(Throwable thrown) {
    try {
      return Behaviour.ofThrown(thrown, isDeliberate(thrown));
    } catch (RuntimeException | Error brokenMessage) {
      return Behaviour.ofThrown(thrown, false);
    }
  }

  boolean isOverLimit() {
    return fault() == DropReason.TOO_SLOW;
  }

  /** A class that only one build or JDK lacks is a difference, not a limit. */
  boolean hasBrokenLimit() {
    DropReason fault = fault();
    return fault != null && fault != DropReason.MISSING_CLASS;
  }

  List<Op> accessorsOf(Class<?> type) {
    return accessorsByType.computeIfAbsent(
        type,
        none ->
            ProgramLoader.loaded(type)
                ? accessors.of(type).stream()
                    .filter(this::needsOnlyItsObject)
                    .collect(Collectors.toList())
                : Collections.emptyList());
  }

  /** The accessors whose names promise that they change nothing: fields, getters and components. */
  List<Op> findGetters(Class<?> type) {
    return gettersByType.computeIfAbsent(
        type,
        none ->
            accessorsOf(type).stream()
                .filter(
                    op ->
                        !(op instanceof Invoke)
                            || Accessors.isGetter(op)
                            || Fields.find(type, ((Invoke) op).target.getName()) != null)
                .collect(Collectors.toList()));
  }

  private boolean needsOnlyItsObject(Op op) {
    if (op instanceof FieldOp) {
      return !((FieldOp) op).isStatic();
    }
    return op instanceof Invoke
        && ((Invoke) op).hasReceiver()
        && ((Invoke) op).inputCount() == 1
        && !isExcluded.test((Invoke) op);
  }

  void neverAsk(Op accessor) {
    accessors.reject(accessor);
    accessorsByType.clear();
    gettersByType.clear();
  }

  @Override
  public void asking(Object collaborator, Method method, @Nullable Object[] arguments) {
    recorder.record(collaborator, method, arguments, getCurrentStep());
  }

  @Override
  public void answered(Object collaborator, @Nullable Object result, @Nullable Throwable thrown) {
    recorder.recordOutcome(result == null && thrown == null, thrown != null);
  }

  @Override
  public @Nullable Object interceptAnswer(@Nullable Object answer) {
    return recorder.interceptAnswer(answer);
  }

  @Override
  public void initializing() {
    super.initializing();
    systemProperties.beginInitializer();
  }

  @Override
  public void initialized(MethodSite initializer) {
    systemProperties.endInitializer();
    super.initialized(initializer);
  }

  @Override
  public void reached(int slot) {
    super.reached(slot);
    slots.add(slot);
  }
}
