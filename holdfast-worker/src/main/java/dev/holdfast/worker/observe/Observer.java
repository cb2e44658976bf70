package dev.holdfast.worker.observe;

import dev.holdfast.runtime.Statics;
import dev.holdfast.worker.effects.Contraries;
import dev.holdfast.worker.effects.Script;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.NewArray;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.StubCall;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Literals;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a Scenario into a test: finds its checks, and keeps those that hold on every run. */
public final class Observer {
  private static final int MOST_ATTEMPTS = 100;

  /** A test that has passed, and what it reached in doing so. */
  public static final class Observation {
    public final TestCase test;
    public final BitSet slots;
    public final BitSet actSlots;
    public final boolean changesStatics;
    public final boolean usesFonts;

    /** The act threw, or the program caught an exception. */
    public final boolean hadException;

    /**
     * Its inputs name a real server or file, so it must not be written. Set by {@link #observe}.
     */
    public final boolean namesRealLocation;

    private Observation(TestCase test, Trial trial) {
      this.test = test;
      slots = trial.slots();
      actSlots = trial.actSlots();
      changesStatics = trial.changedStatics();
      usesFonts = trial.watch.usedFonts;
      hadException = test.thrown != null || trial.watch.caughtException;
      namesRealLocation = false;
    }

    private Observation(TestCase simpler, Observation like, boolean namesRealLocation) {
      this.namesRealLocation = namesRealLocation;
      test = simpler;
      slots = like.slots;
      actSlots = like.actSlots;
      changesStatics = like.changesStatics;
      usesFonts = like.usesFonts;
      hadException = like.hadException;
    }
  }

  private final Lab lab;
  private final Predicate<String> holdsSecret;
  private final boolean assertsLogs;
  private boolean mayAssertPrivateState = true;
  private final Map<String, Accessors> accessorsByPackage = new HashMap<>();

  public Observer(Lab lab, Predicate<String> holdsSecret, boolean assertsLogs) {
    this.assertsLogs = assertsLogs;
    this.lab = lab;
    this.holdsSecret = holdsSecret.or(lab.machinePaths::areIn);
  }

  /**
   * Null if the Scenario breaks a limit, or does not end the same way twice. What the script does
   * not answer is made up, and the test gets the Tape, Console and Disk that it needs.
   */
  public @Nullable Observation observe(
      Scenario given, Script script, Access access, List<String> ignoredNames) {
    Staging staging =
        new Staging(lab, tidyingUp(given, script, access), script, access, assertsLogs);
    Scenario copying = StubRefinement.setCopying(staging.scenario, step -> true);
    boolean canUseRuntime = !Host.getBuildSettings().excludesRuntime;
    SentArguments sent =
        SentArguments.observe(
            lab,
            copying,
            new ContentDescriber.Policy(
                access,
                ignoredNames,
                holdsSecret,
                type -> lab.isOwnClass(type, given.act().op),
                canUseRuntime));
    Scenario checked =
        canUseRuntime ? copying : sent.addChecksDuringCalls(staging.scenario, access);
    Observation staged = observeStaged(refineAnswers(checked, sent), sent, access, ignoredNames);
    return staged == null
        ? null
        : new Observation(
            staging.simplified(staged.test, staged.actSlots), staged, staging.needsRealLocation);
  }

  /** Has the stubs answer by argument, if each call then gets the answer that it got before. */
  private Scenario refineAnswers(Scenario scenario, SentArguments sent) {
    Scenario refined = StubRefinement.answerByArgument(scenario, sent);
    if (refined == scenario) {
      return scenario;
    }
    try (Trial trial = lab.run(refined)) {
      boolean isEquivalent =
          trial.fault() == null
              && listAnswerInputs(refined, trial.run.stubCalls)
                  .equals(listAnswerInputs(scenario, sent.getCalls()));
      return isEquivalent ? refined : scenario;
    }
  }

  /** For each call, the step that supplied its answer, which refining does not change. */
  private static List<Op> listAnswerInputs(Scenario scenario, List<StubCall> calls) {
    return calls.stream()
        .filter(call -> call.answerStep >= 0)
        .map(call -> scenario.step(scenario.step(call.answerStep).inputs[call.answerTurn + 1]).op)
        .collect(Collectors.toList());
  }

  private @Nullable Observation observeStaged(
      Scenario scenario, SentArguments sent, Access access, List<String> ignoredNames) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      TestCase test;
      try (Trial trial = lab.arrange(scenario)) {
        test =
            finder(trial, access, ignoredNames)
                .find(
                    new EffectChecks(trial.run, access, holdsSecret), sent, mayAssertPrivateState);
      } catch (Interview.Disturbed again) {
        continue;
      }
      return test == null ? null : confirm(StubRefinement.removeUnusedCopying(test));
    }
    return null;
  }

  /** From now on, a test that can show its effect only through private fields does without. */
  public Observer neverAssertingPrivateState() {
    mayAssertPrivateState = false;
    return this;
  }

  /** All that the test could assert after its act, plainest first, in any locale and time zone. */
  public List<Check> facts(TestCase test, Access access, List<String> ignoredNames) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      List<Check> facts;
      try (Trial trial = lab.run(test.scenario)) {
        facts = finder(trial, access, ignoredNames).allFacts();
      } catch (Interview.Disturbed again) {
        continue;
      }
      try (Trial abroad = lab.run(test.scenario, Contraries.foreignDefaults())) {
        facts.removeIf(fact -> !abroad.passes(fact));
      }
      return facts;
    }
    return new ArrayList<>();
  }

  private CheckFinder finder(Trial trial, Access access, List<String> ignoredNames) {
    Accessors accessors =
        accessorsByPackage.computeIfAbsent(access.testPackage, name -> new Accessors(access));
    return new CheckFinder(
        trial, new Facts(trial, accessors, access, ignoredNames, holdsSecret), access);
  }

  /** Runs the test until all of its remaining checks hold. */
  public @Nullable Observation confirm(TestCase test) {
    List<Check> holding = new ArrayList<>(test.checks);
    Observation observation;
    boolean metChanceOrder;
    Map<Field, Number> counters;
    try (Trial trial = lab.run(test.scenario)) {
      if (!keepPassing(test, holding, trial)) {
        return null;
      }
      observation = new Observation(test, trial);
      metChanceOrder = trial.watch.metChanceOrder;
      counters = trial.watch.counters();
    }
    if (!counters.isEmpty()) {
      dropChecksOnCounters(test, holding, counters);
    }
    if (metChanceOrder) {
      try (Trial trial = lab.runInOtherOrder(test.scenario)) {
        if (!keepPassing(test, holding, trial)) {
          return null;
        }
      }
    }
    if (holding.size() == test.checks.size()) {
      return observation;
    }
    return holding.isEmpty() && test.thrown == null ? null : confirm(test.withChecks(holding));
  }

  /** A serial number depends on how many objects other tests and static initializers have made. */
  private void dropChecksOnCounters(
      TestCase test, List<Check> checks, Map<Field, Number> counters) {
    try (Statics statics = Statics.save()) {
      counters.forEach(
          (field, before) ->
              statics.set(
                  field.getDeclaringClass(),
                  field.getName(),
                  Literals.convert(before.longValue() + 1, field.getType())));
      try (Trial trial = lab.run(test.scenario)) {
        if (test.endsAsExpected(trial.run)) {
          checks.removeIf(
              check -> !test.isAboutOutcome(check) && isAboutObject(check) && !trial.passes(check));
        }
      }
    }
  }

  private static boolean isAboutObject(Check check) {
    return check instanceof ValueCheck && ((ValueCheck) check).query.rootStep() >= 0;
  }

  /** Removes the checks that fail. False if the Scenario itself went wrong. */
  private static boolean keepPassing(TestCase test, List<Check> checks, Trial trial) {
    if (!test.endsAsExpected(trial.run)) {
      return false;
    }
    checks.removeIf(check -> !trial.passes(check));
    return trial.fault() == null;
  }

  /** Has the test put back the static state that it changes, so that tests pass in any order. */
  private Scenario tidyingUp(Scenario scenario, Script script, Access access) {
    List<Class<?>> owners = new ArrayList<>();
    try (Trial trial = lab.run(scenario, script)) {
      if (trial.changedStatics()) {
        // A hidden array that changes every time is a cache that evicts.
        trial.staticsChangedEveryTime().stream()
            .filter(
                field -> !field.getType().isArray() || access.canName(field.getDeclaringClass()))
            .map(Field::getDeclaringClass)
            .distinct()
            .forEach(owners::add);
      }
    }
    if (owners.isEmpty()) {
      return scenario;
    }
    Scenario tidy = scenario.inserting(0, new Step(Invoke.of(Statics.class, "save")));

    Op keep = Invoke.of(Statics.class, "keep", Class.class, String[].class);
    for (Class<?> owner : owners) {
      tidy =
          tidy.inserting(1, new Step(new Literal(owner)))
              .inserting(2, new Step(new NewArray(String.class)))
              .inserting(3, new Step(keep, 0, 1, 2));
    }
    return tidy;
  }
}
