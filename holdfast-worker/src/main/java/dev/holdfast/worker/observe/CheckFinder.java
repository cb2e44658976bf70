package dev.holdfast.worker.observe;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ProgramLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs an arranged trial's act, and picks the few checks that show the most of what it did. */
final class CheckFinder {
  private static final int MOST_PER_SUBJECT = 5;
  private static final int MOST_CHECKS = 8;

  private final Trial trial;
  private final Run run;
  private final Scenario scenario;
  private final Facts facts;
  private final Access access;
  private final List<Check> checks = new ArrayList<>();
  private final FactChoice choice;

  CheckFinder(Trial trial, Facts facts, Access access) {
    this.trial = trial;
    this.facts = facts;
    this.access = access;
    run = trial.run;
    scenario = run.scenario;
    choice = new FactChoice(trial);
  }

  @Nullable TestCase find(EffectChecks effects, SentArguments sent, boolean mayAssertPrivateState)
      throws Interview.Disturbed {
    Map<Integer, List<Fact>> unwatchedBefore = new LinkedHashMap<>();
    for (int step : subjects()) {
      if (facts.mayChangeUnheard(Objects.requireNonNull(run.value(step)))) {
        unwatchedBefore.put(step, facts.about(Query.step(step), run.value(step)));
      }
    }
    int arrangingCalls = run.stubCalls.size();
    trial.act();
    if (trial.fault() != null) {
      return null;
    }
    Throwable thrown = run.thrown();
    if (thrown != null) {
      checkMessage(thrown);
    } else if (scenario.act().op.type() != void.class) {
      checkResult(run.value(scenario.actIndex()));
    }
    Commands commands = hasStubs() ? new Commands(run, access) : null;
    if (commands != null) {
      checks.addAll(commands.sent(arrangingCalls, sent));
    }
    checks.addAll(effects.find());
    for (int step : subjects()) {
      List<Fact> after = facts.about(Query.step(step), run.value(step));
      List<Fact> before = unwatchedBefore.get(step);
      List<Fact> changed = before == null ? Collections.emptyList() : changed(before, after);
      if (!changed.isEmpty()) {
        choose(isUnwatched(step) ? after : changed, token -> true);
      } else if (!isUnwatched(step)) {
        choose(after, this::wasWritten);
      }
    }
    checkStatics();
    if (commands != null) {
      checks.addAll(commands.unsent());
    }
    boolean showsNoChange =
        checks.isEmpty() && thrown == null && !(mayAssertPrivateState && checkPrivateState());
    if (showsNoChange
        && trial.watch.written.stream().noneMatch(place -> run.stepOf(place.object) >= 0)) {
      checkReceiverIsAsItWas();
    }
    if (commands != null) {
      checks.addAll(commands.findQueryChecks(arrangingCalls, sent));
    }
    return new TestCase(scenario, thrown == null ? null : thrown.getClass(), checks, showsNoChange);
  }

  /** After the act: the facts about its result and about each object that the test holds. */
  List<Check> allFacts() throws Interview.Disturbed {
    List<Fact> all = new ArrayList<>();
    if (trial.fault() == null) {
      List<Integer> steps = subjects();
      Object result = run.value(scenario.actIndex());
      if (result != null && run.stepOf(result) == scenario.actIndex()) {
        steps.add(0, scenario.actIndex());
      }
      for (int step : steps) {
        all.addAll(facts.about(Query.step(step), run.value(step)));
      }
    }
    all.sort(Comparator.comparingInt(fact -> fact.depth));
    return all.stream().map(fact -> fact.check).collect(Collectors.toList());
  }

  /** The objects that the test holds: the act's inputs first, then the rest, latest first. */
  private List<Integer> subjects() {
    List<Integer> steps = new ArrayList<>();
    for (int input : scenario.act().inputs) {
      steps.add(input);
    }
    for (int step = scenario.actIndex() - 1; step >= 0; step--) {
      steps.add(step);
    }
    List<Integer> subjects = new ArrayList<>();
    for (int step : steps) {
      Object value = run.value(step);
      if (value != null
          && scenario.step(step).op.nature() != Op.Nature.RESOURCE
          && !(value instanceof Optional)
          && !subjects.contains(step)
          && run.stepOf(value) == step
          && !Literals.canSpell(value, access)
          && (isUnwatched(step) || subjects.size() < MOST_CHECKS)) {
        subjects.add(step);
      }
    }
    return subjects;
  }

  /** Only the program's own classes have probes; others are compared before and after. */
  private boolean isUnwatched(int step) {
    Object value = run.value(step);
    return value != null && !ProgramLoader.loaded(value.getClass());
  }

  private boolean wasWritten(Object token) {
    return token instanceof Watch.Place && trial.watch.wasWritten((Watch.Place) token);
  }

  private static List<Fact> changed(List<Fact> before, List<Fact> after) {
    if (before.size() != after.size()) {
      return after;
    }
    List<Fact> changed = new ArrayList<>();
    for (int i = 0; i < before.size(); i++) {
      Object was = before.get(i).check.expected;
      if (!(was instanceof Query) && !Objects.deepEquals(was, after.get(i).check.expected)) {
        changed.add(after.get(i));
      }
    }
    return changed;
  }

  /** The JVM and the JDK word their own messages differently from release to release. */
  private void checkMessage(Throwable thrown) throws Interview.Disturbed {
    StackTraceElement[] stack = thrown.getStackTrace();
    boolean fromJdk =
        stack.length > 0 && stack[0].getClassName().matches("(javax?|jdk|sun|com\\.sun)\\..*");
    boolean fromJvm =
        thrown instanceof NullPointerException
            || thrown instanceof ClassCastException
            || thrown instanceof ArrayIndexOutOfBoundsException
            || thrown instanceof NegativeArraySizeException;
    if (!fromJdk && !fromJvm) {
      Query message = Query.THROWN.then(Invoke.of(Throwable.class, "getMessage"));
      try {
        if (message.evaluate(run) != null) {
          facts.about(message, message.evaluate(run)).forEach(fact -> checks.add(fact.check));
        }
      } catch (Throwable messageIsBroken) {
        return;
      }
    }
  }

  private void checkResult(@Nullable Object result) throws Interview.Disturbed {
    Query query = Query.step(scenario.actIndex());
    if (result != null && !Literals.canSpell(result, access)) {
      int same = run.stepOf(result);
      if (same < scenario.actIndex()) {
        checks.add(new ValueCheck(query, Query.step(same)));
        return;
      }
    }
    List<Fact> found = facts.about(query, result);
    if (found.size() == 1) {
      checks.add(choice.take(found.get(0)).check);
      return;
    }
    choose(found, token -> true);
    boolean constructs =
        scenario.act().op instanceof Invoke && ((Invoke) scenario.act().op).isConstructor();
    if (checks.isEmpty()
        && result != null
        && !constructs
        && !Types.isJdk(result.getClass())
        && access.canName(result.getClass())) {
      checks.add(
          new ValueCheck(query.then(Invoke.of(Object.class, "getClass")), result.getClass()));
    }
  }

  private boolean hasStubs() {
    return scenario.steps.stream().anyMatch(step -> step.op instanceof NewStub);
  }

  private void checkStatics() throws Interview.Disturbed {
    Set<Class<?>> owners = new LinkedHashSet<>();
    trial.watch.changedStatics.forEach(field -> owners.add(field.getDeclaringClass()));
    for (Class<?> owner : owners) {
      choose(facts.aboutStaticsOf(owner), this::wasWritten);
    }
  }

  /** The last resort: fields of the test's own objects that the act wrote and nothing shows. */
  private boolean checkPrivateState() throws Interview.Disturbed {
    for (Watch.Place place : new ArrayList<>(trial.watch.written)) {
      int step = run.stepOf(place.object);
      boolean isStatic = place.object instanceof Class;
      if (place.field != null && (isStatic || step >= 0) && checks.size() < 2) {
        Op read = FieldOp.read(place.field);
        Query query = isStatic ? Query.of(read) : Query.step(step).then(read);
        Object value = Fields.get(place.field, isStatic ? null : place.object);
        List<Fact> found = facts.about(query, value);
        if (!found.isEmpty() && !found.get(0).isBlank()) {
          checks.add(found.get(0).check);
        }
      }
    }
    return !checks.isEmpty();
  }

  private void checkReceiverIsAsItWas() throws Interview.Disturbed {
    for (int step : scenario.act().inputs) {
      if (checks.isEmpty() && !isUnwatched(step) && run.value(step) != null) {
        List<Fact> found = facts.about(Query.step(step), run.value(step));
        choice.best(found, token -> true, 1).forEach(fact -> checks.add(fact.check));
      }
    }
  }

  private void choose(List<Fact> candidates, Predicate<Object> relevant) {
    choice.best(candidates, relevant, MOST_PER_SUBJECT).forEach(fact -> checks.add(fact.check));
  }
}
