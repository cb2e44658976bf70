package dev.holdfast.explore.search;

import dev.holdfast.agent.rules.MethodRules;
import dev.holdfast.explore.build.Catalog;
import dev.holdfast.explore.build.Told;
import dev.holdfast.runtime.Statics;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.worker.effects.Script;
import dev.holdfast.worker.generate.Drafter;
import dev.holdfast.worker.mutate.Mutant;
import dev.holdfast.worker.mutate.Mutants;
import dev.holdfast.worker.mutate.Sharpener;
import dev.holdfast.worker.observe.Check;
import dev.holdfast.worker.observe.Observer;
import dev.holdfast.worker.observe.TestCase;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Slot;
import java.lang.reflect.Executable;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes drafts of the Scenarios that expose a mutant or reach a branch which no draft does yet. */
final class Pins {
  /** A mutant that so many drafts expose is not run against more. */
  private static final int ENOUGH_EXPOSURES = 24;

  private static final int MOST_FAILED_BRANCH_PINS = 3;

  private final Subject subject;
  private final Workshop shop;
  private final Tracker tracker;
  private final Coverage coverage;
  private final Function<Mutant, @Nullable Prey> preyOf;
  private final Access access;
  private final Map<Executable, MethodRules> rulesByTarget = new HashMap<>();

  /** Each Class#method that a draft calls as its act. */
  final Set<String> draftedMethods = new HashSet<>();

  int drafts;
  int exposed;

  Pins(Subject subject, Workshop shop, Coverage coverage, Function<Mutant, @Nullable Prey> preyOf) {
    this.subject = subject;
    this.shop = shop;
    this.coverage = coverage;
    this.preyOf = preyOf;
    tracker = shop.tracker;
    access = subject.catalog.access;
  }

  boolean canEnd(Scenario scenario) {
    return scenario.act().op instanceof Invoke && subject.allows((Invoke) scenario.act().op);
  }

  /** Asked of the tracker's latest run. */
  boolean couldBeTest(Run run) {
    Throwable thrown = run.thrown();
    return tracker.fault() == null
        && !tracker.madeThread()
        && !tracker.strayed()
        && run.completed() >= run.scenario.actIndex()
        && canEnd(run.scenario)
        && Typing.fitsTypeArguments(run.scenario)
        && (thrown == null
            || (!Crashes.isCrash(thrown, tracker)
                && rulesFor(run.scenario).pins(thrown.getClass())));
  }

  boolean accessorsShow(Scenario scenario, Mutant mutant) {
    Scenario staged = Told.onTape(scenario);
    Throwable thrown = tracker.run(scenario, Tracker.FUEL).thrown();
    TestCase bare =
        new TestCase(
            staged, thrown == null ? null : thrown.getClass(), Collections.emptyList(), false);
    return shop.sharpener.shows(mutant, bare, factsOf(bare));
  }

  /** Pins the slots that have a witness and no draft. */
  void pinBranches(BooleanSupplier mustStop) {
    for (Branch branch : coverage.all) {
      Entry witness = branch.witness;
      if (witness == null || !branch.awaitsDraft() || mustStop.getAsBoolean()) {
        continue;
      }
      Predicate<Scenario> reaches =
          scenario -> couldBeTest(tracker.note(scenario)) && branch.isInLatestRun;
      Scenario start =
          branch.failedPins == 0 || branch.decision.arrivals.isEmpty()
              ? witness.scenario
              : branch.decision.start(subject.values.dice).scenario;
      if (reaches.test(start)) {
        pin(Trimmer.trim(subject, start, reaches), null);
      }
      branch.isSettled |= ++branch.failedPins >= MOST_FAILED_BRANCH_PINS;
    }
  }

  /**
   * @param purpose the mutant that it is for, if it is for one
   */
  void pin(Scenario scenario, @Nullable Prey purpose) {
    MethodRules rules = rulesFor(scenario);
    List<Answer> answers = Told.answersIn(scenario);
    Observer.Observation plain =
        shop.observer.observe(
            Told.removedFrom(scenario), new Script(answers, answers), access, rules.ignoreFields);
    if (plain == null
        || plain.namesRealLocation
        || (subject.vicinity != null && restoresStatics(plain.test))) {
      return;
    }
    Sharpener.Sharpened thorough =
        shop.sharpener.sharpen(
            plain,
            () -> factsOf(plain.test),
            mutant -> exposures(mutant) < ENOUGH_EXPOSURES,
            mutant -> isWorthACheck(mutant, purpose));
    Sharpener.Sharpened sharp = shop.sharpener.focused(thorough, mutant -> exposures(mutant) == 0);
    Draft draft = draft(sharp, rules);
    if (draft != null && shop.holdsHardCodedSecret(draft)) {
      shop.controller.accept(
          new Message.Note(
              "A test of " + draft.method + " was not written: its input is a hard-coded secret."));
      return;
    }
    boolean isWeak = draft != null && draft.traits.contains(Draft.Trait.WEAK);
    if (draft == null
        || shop.lab.machinePaths.areIn(draft)
        || (isWeak && subject.vicinity != null)
        || (isWeak && purpose != null && purpose.failedPins < Hunt.MOST_FAILED_PINS - 1)) {
      return;
    } else if (isWeak && purpose != null) {
      // Nothing better has turned up, and a test that expects no exception does expose the mutant.
      draft.traits.remove(Draft.Trait.WEAK);
    }
    if (settle(sharp, isWeak && purpose == null)) {
      drafts++;
      draftedMethods.add(draft.method);
      if (subject.vicinity != null) {
        draft.traits.add(Draft.Trait.VARIED);
      }
      shop.controller.accept(draft);
    }
  }

  /** A mere variation is not worth the risk that such a test poses to the others. */
  private static boolean restoresStatics(TestCase test) {
    return test.scenario.steps.stream().anyMatch(step -> step.op.type() == Statics.class);
  }

  /** Mutants that were often tried in vain are unlikely to show in this test's accessors either. */
  private boolean isWorthACheck(Mutant mutant, @Nullable Prey purpose) {
    Prey prey = preyOf.apply(mutant);
    return prey != null && prey.exposures == 0 && (prey == purpose || prey.tries < 20);
  }

  private int exposures(Mutant mutant) {
    Prey prey = preyOf.apply(mutant);
    return prey == null ? Integer.MAX_VALUE : prey.exposures;
  }

  private @Nullable Draft draft(Sharpener.Sharpened sharp, MethodRules rules) {
    Invoke act = (Invoke) sharp.observation.test.scenario.act().op;
    Class<?> tested = Objects.requireNonNull(subject.type);
    return Drafter.draft(
        sharp.observation,
        tested,
        Catalog.labelOf(act),
        sharp.goals(),
        access,
        rules,
        shop.job.framework);
  }

  /** Notes what the test covers. True if any of it is new. */
  private boolean settle(Sharpener.Sharpened sharp, boolean onlyBranches) {
    boolean isNew = false;
    for (Mutant mutant : onlyBranches ? Collections.<Mutant>emptySet() : sharp.exposed) {
      Prey prey = Objects.requireNonNull(preyOf.apply(mutant));
      if (prey.exposures++ == 0) {
        isNew = true;
        exposed++;
        Mutants.watch(mutant, false);
      }
    }
    for (Branch branch : coverage.all) {
      if (!branch.isSettled && sharp.observation.slots.get(branch.slot)) {
        isNew |= branch.kind != Slot.Kind.BOUNDARY;
        branch.isSettled = true;
      }
    }
    return isNew;
  }

  private List<Check> factsOf(TestCase test) {
    return shop.observer.facts(test, access, rulesFor(test.scenario).ignoreFields);
  }

  private MethodRules rulesFor(Scenario scenario) {
    Executable target = ((Invoke) scenario.act().op).target;
    return rulesByTarget.computeIfAbsent(
        target,
        none ->
            shop.rules.forMethod(target.getDeclaringClass().getName(), MethodSite.nameOf(target)));
  }
}
