package dev.holdfast.explore.search;

import dev.holdfast.explore.build.Catalog;
import dev.holdfast.explore.build.Told;
import dev.holdfast.worker.observe.TestCase;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.render.Comparison;
import dev.holdfast.worker.render.Renderer;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the crashes that look unintended from the exceptions that the code means, and reports them.
 */
final class Crashes {
  /** A call that is still looping after this many iterations, on small inputs, will never end. */
  private static final long ENDLESS = 30_000_000;

  private static final int SMALL = 1_000;
  private static final int MOST_ENDLESS_TRIALS = 4;

  private final Subject subject;
  private final Workshop shop;
  private final Tracker tracker;
  private final Set<String> places = new HashSet<>();
  private final Set<Op> triedForEndless = new HashSet<>();
  private final Map<List<Object>, Integer> sightings = new HashMap<>();

  Crashes(Subject subject, Workshop shop) {
    this.subject = subject;
    this.shop = shop;
    tracker = shop.tracker;
  }

  /** Asked of the tracker's latest run. */
  static boolean isCrash(@Nullable Throwable thrown, Tracker tracker) {
    if (thrown instanceof AssertionError) {
      return true;
    }
    boolean isSuspect =
        thrown instanceof NullPointerException
            || thrown instanceof IndexOutOfBoundsException
            || thrown instanceof ClassCastException
            || thrown instanceof NegativeArraySizeException
            || thrown instanceof ArrayStoreException;
    return thrown != null && isSuspect && !tracker.isDeliberate(thrown);
  }

  /** Reading a stack trace is slow, so a call that keeps crashing is looked at less and less. */
  void consider(Entry entry, Run crashed, Throwable thrown) {
    int seen =
        sightings.merge(Arrays.asList(entry.scenario.act().op, thrown.getClass()), 1, Integer::sum);
    if (seen > 16 && !subject.values.dice.oneIn(seen / 16)) {
      return;
    }
    String place = placeOf(crashed, thrown);
    if (place != null && places.add(place)) {
      Scenario shortest =
          Trimmer.trim(
              subject,
              entry.scenario,
              scenario -> {
                Run run = tracker.run(scenario, Tracker.FUEL);
                Throwable again = run.thrown();
                return run.completed() == scenario.actIndex()
                    && again != null
                    && place.equals(placeOf(run, again));
              });
      report(place, shortest);
    }
  }

  /** For a run that used up its fuel. */
  void considerEndless(Entry entry) {
    Op act = entry.scenario.act().op;
    if (!hasSmallNumbers(entry.scenario)
        || !isOwn(act)
        || triedForEndless.size() >= MOST_ENDLESS_TRIALS
        || !triedForEndless.add(act)) {
      return;
    }
    Scenario shortest =
        Trimmer.trim(
            subject,
            entry.scenario,
            scenario ->
                scenario.act().op == act && neverEnded(tracker.run(scenario, Tracker.FUEL)));
    Run longer = tracker.run(shortest, ENDLESS);
    if (neverEnded(longer)) {
      String what =
          longer.thrown() instanceof StackOverflowError ? "Endless recursion" : "Endless loop";
      report(what + " in " + Catalog.labelOf((Invoke) act), shortest);
    }
  }

  /** Asked of the latest run. One huge allocation overdraws the fuel by far more than a loop. */
  private static boolean neverEnded(Run run) {
    boolean looped = Trace.fuel() < 0 && Trace.fuel() > -SMALL;
    return run.completed() == run.scenario.actIndex()
        && (looped || run.thrown() instanceof StackOverflowError);
  }

  private boolean isOwn(Op act) {
    return act instanceof Invoke
        && ((Invoke) act).target.getDeclaringClass().getName().startsWith(subject.name);
  }

  private static boolean hasSmallNumbers(Scenario scenario) {
    return scenario.steps.stream()
        .map(step -> step.op instanceof Literal ? ((Literal) step.op).value : null)
        .noneMatch(
            value ->
                value instanceof Number && !(Math.abs(((Number) value).doubleValue()) < SMALL));
  }

  /** Null if the class under test had no part in it, or the caller is to blame. */
  private @Nullable String placeOf(Run run, Throwable thrown) {
    List<Step> steps = run.scenario.steps.subList(0, run.completed() + 1);
    boolean passesNull =
        steps.stream()
            .flatMapToInt(step -> IntStream.of(step.inputs))
            .anyMatch(input -> run.value(input) == null);
    boolean usesInternals =
        steps.stream()
            .anyMatch(step -> step.op instanceof Invoke && isInternal(((Invoke) step.op).target));
    if (!(steps.get(run.completed()).op instanceof Invoke)
        || usesInternals
        || (thrown instanceof ClassCastException && !Typing.fitsTypeArguments(run.scenario))
        || (thrown instanceof NullPointerException && (passesNull || !run.stubCalls.isEmpty()))) {
      return null;
    }
    for (StackTraceElement frame : thrown.getStackTrace()) {
      String owner = frame.getClassName();
      if ((owner.equals(subject.name) || owner.startsWith(subject.name + '$'))
          && !frame.getMethodName().startsWith("holdfast$")) {
        return thrown.getClass().getSimpleName()
            + " at "
            + owner
            + '.'
            + frame.getMethodName()
            + '('
            + frame.getFileName()
            + ':'
            + frame.getLineNumber()
            + ')';
      }
    }
    return null;
  }

  /** Its author may count on being its only caller. */
  private static boolean isInternal(Executable member) {
    return !Modifier.isPublic(member.getModifiers())
        && Modifier.isPublic(member.getDeclaringClass().getModifiers());
  }

  /** The reproduction is a test that fails for as long as the crash happens. */
  private void report(String message, Scenario scenario) {
    Scenario steps = Told.onTape(scenario);
    Access access = subject.catalog.access;
    Draft draft =
        new Draft(access.testPackage, subject.name, Catalog.labelOf((Invoke) steps.act().op));
    TestCase test = new TestCase(steps, null, Collections.emptyList(), false);
    Renderer.render(test, new Syntax(access, Framework.JUNIT5, draft), Comparison.EXACT);
    draft.statements.replaceAll(
        each -> new Statement(each.role, shop.hardCodedSecrets.replaceByReferences(each.text)));
    shop.controller.accept(new Crash(message, draft));
  }
}
