package dev.holdfast.worker.observe;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.worker.effects.Contraries;
import dev.holdfast.worker.effects.LocationPlaceholders;
import dev.holdfast.worker.effects.Prop;
import dev.holdfast.worker.effects.Relocation;
import dev.holdfast.worker.effects.Script;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives a Scenario the Disk, Console and Tape that make it independent of any {@link World}, and
 * afterwards takes away whatever its test does not need.
 */
final class Staging {
  private static final int DISK = 0;
  private static final int CONSOLE = 1;
  private static final int TAPE = 2;

  /**
   * Finding the answers that matter takes some twenty runs, so a heavier test keeps all or none.
   */
  private static final int WORK_WORTH_SIMPLIFYING = 400_000;

  /** A constant that nothing uses is never written, and it keeps the steps' numbers as they are. */
  private static final Step ABSENT = new Step(Literal.NULL);

  final Scenario scenario;

  /** Whether the Scenario takes its path only with a real connection string or file as input. */
  boolean needsRealLocation;

  private final Lab lab;
  private final @Nullable Class<?> tested;
  private final Script script;
  private final List<Answer> taken;
  private final List<List<Answer>> groups;
  private final boolean isHeavy;

  Staging(Lab lab, Scenario given, Script script, Access access, boolean withLogs) {
    this.lab = lab;
    Op act = given.act().op;
    tested =
        act instanceof Invoke && access.canName(((Invoke) act).owner) ? ((Invoke) act).owner : null;
    Relocation relocation = Relocation.ofPlaces(given, script);
    Take take = new Take(relocation);
    Relocation further = relocation.andFoldersOf(take.answers);
    if (further != relocation) {
      Take moved = new Take(further);
      take = moved.slots.equals(take.slots) ? moved : take;
    }
    take = replaceRealLocations(take);
    this.script = take.script;
    taken = take.answers;
    isHeavy = take.work > WORK_WORTH_SIMPLIFYING;
    groups = Contraries.groups(Contraries.withUnheard(take.answers, take.slots));
    scenario =
        take.scenario
            .inserting(DISK, take.usesFiles() ? new Step(Prop.disk(take.answers)) : ABSENT)
            .inserting(CONSOLE, new Step(Prop.console(withLogs)))
            .inserting(TAPE, tape(groups));
  }

  /** Keeps each kind of replacement with which the run takes the same path and ends alike. */
  private Take replaceRealLocations(Take original) {
    Take take = original;
    LocationPlaceholders placeholders =
        new LocationPlaceholders(Relocation.findWorkingDirectory(take.script));
    for (LocationPlaceholders.Kind kind : LocationPlaceholders.Kind.values()) {
      Relocation replaced = take.relocation.withPlaceholders(placeholders, kind);
      Take attempt = replaced == take.relocation ? take : new Take(replaced);
      if (attempt.slots.equals(take.slots) && attempt.ending.equals(take.ending)) {
        take = attempt;
      } else {
        // A Disk redirects every path.
        needsRealLocation |=
            kind == LocationPlaceholders.Kind.CONNECTION_STRING
                || (kind == LocationPlaceholders.Kind.EXISTING_PATH && !take.usesFiles());
      }
    }
    return take;
  }

  /** The test with only the answers that make a difference to its checks or its path. */
  TestCase simplified(TestCase test, BitSet slots) {
    TestCase quiet = asks(test, CONSOLE) ? test : with(test, CONSOLE, ABSENT);
    boolean mayDoWithout = groups.stream().noneMatch(group -> Contraries.of(group).isEmpty());
    if (mayDoWithout && needsNoAnswers(with(quiet, TAPE, ABSENT), slots)) {
      return with(quiet, TAPE, ABSENT);
    }
    return withFewestAnswers(withoutChecksByChance(quiet), slots);
  }

  /** An accessor that draws gets nothing from the tape, which holds only the run's own draws. */
  private TestCase withoutChecksByChance(TestCase test) {
    List<Check> steady = new ArrayList<>();
    try (Trial trial = lab.run(test.scenario.replacing(TAPE, ABSENT), script)) {
      for (Check check : test.checks) {
        long before = trial.world.draws();
        trial.passes(check);
        if (trial.world.draws() == before) {
          steady.add(check);
        }
      }
    }
    return test.withChecks(steady);
  }

  private TestCase withFewestAnswers(TestCase quiet, BitSet slots) {
    boolean sleeps = taken.stream().anyMatch(answer -> answer.kind == Kind.SLEEP);
    boolean noneMatters = passesWithAllContrary(quiet, slots);
    List<List<Answer>> needed = new ArrayList<>();
    for (List<Answer> group : groups) {
      List<List<Answer>> contraries = Contraries.of(group);
      // Skipping a sleep moves any played clock on, and no real one.
      Kind kind = group.get(0).kind;
      boolean timesSleep =
          sleeps && (kind == Kind.CLOCK || kind == Kind.NANO_TIME) && taken.contains(group.get(0));
      if (timesSleep
          || contraries.isEmpty()
          || (!noneMatters
              && (isHeavy
                  || !contraries.stream()
                      .allMatch(other -> passesWith(quiet, group, other, slots))))) {
        needed.add(group);
      }
    }
    List<List<Answer>> heard = new ArrayList<>(groups);
    heard.removeIf(group -> !needed.contains(group) && !taken.contains(group.get(0)));
    // Answers that are needless one by one may be needed together.
    TestCase simple = with(quiet, TAPE, needed.isEmpty() ? ABSENT : tape(needed));
    return passes(simple, slots) ? simple : with(quiet, TAPE, tape(heard));
  }

  /** One run settles it for most tests, which ask the outside world nothing. */
  private boolean needsNoAnswers(TestCase plain, BitSet slots) {
    try (Trial trial = lab.run(plain.scenario, Contraries.foreignDefaults())) {
      return passes(plain, trial, slots)
          && Contraries.groups(trial.world.taken()).stream()
              .allMatch(group -> group.get(0).kind == Kind.LOCALE);
    }
  }

  /** Changing every answer at once takes far fewer runs, and most often shows that none matters. */
  private boolean passesWithAllContrary(TestCase test, BitSet slots) {
    List<List<List<Answer>>> contraries =
        groups.stream().map(Contraries::of).collect(Collectors.toList());
    for (int turn = 0; turn < contraries.stream().mapToInt(List::size).max().orElse(0); turn++) {
      List<List<Answer>> changed = new ArrayList<>(groups);
      for (int i = 0; i < groups.size(); i++) {
        if (turn < contraries.get(i).size()) {
          changed.set(i, contraries.get(i).get(turn));
        }
      }
      if (!passes(with(test, TAPE, tape(changed)), slots)) {
        return false;
      }
    }
    return true;
  }

  private boolean passesWith(
      TestCase test, List<Answer> group, List<Answer> contrary, BitSet slots) {
    List<List<Answer>> changed = new ArrayList<>(groups);
    changed.set(groups.indexOf(group), contrary);
    return passes(with(test, TAPE, tape(changed)), slots);
  }

  private boolean passes(TestCase test, BitSet slots) {
    try (Trial trial = lab.run(test.scenario)) {
      return passes(test, trial, slots);
    }
  }

  /** A path can also vary with what a cache holds, so it counts only if something was asked. */
  private boolean passes(TestCase test, Trial trial, BitSet slots) {
    return test.endsAsExpected(trial.run)
        && test.checks.stream().allMatch(trial::passes)
        && trial.fault() == null
        && (taken.isEmpty() || trial.actSlots().equals(slots));
  }

  private Step tape(List<List<Answer>> chosen) {
    return new Step(
        Prop.tape(tested, chosen.stream().flatMap(List::stream).collect(Collectors.toList())));
  }

  private static TestCase with(TestCase test, int index, Step step) {
    return test.withScenario(test.scenario.replacing(index, step));
  }

  private static boolean asks(TestCase test, int step) {
    return test.checks.stream()
        .filter(ValueCheck.class::isInstance)
        .anyMatch(check -> ((ValueCheck) check).query.rootStep() == step);
  }

  /** One run, and what it took from the world. */
  private final class Take {
    final Scenario scenario;
    final Script script;
    final List<Answer> answers;
    final BitSet slots;
    final long work;
    final Relocation relocation;

    /** How far the run came, its fault and its exception's class. */
    final List<@Nullable Object> ending;

    Take(Relocation relocation) {
      this.relocation = relocation;
      scenario = relocation.scenario;
      script = relocation.script;
      try (Trial trial = lab.run(scenario, relocation.script)) {
        answers = trial.world.taken();
        slots = trial.slots();
        work = trial.work();
        Throwable thrown = trial.run.thrown();
        ending =
            Arrays.asList(
                trial.run.completed(), trial.fault(), thrown == null ? null : thrown.getClass());
      }
    }

    boolean usesFiles() {
      return answers.stream()
          .anyMatch(answer -> answer.kind == Kind.FILE || answer.kind == Kind.FOLDER);
    }
  }
}
