package dev.holdfast.explore.search;

import dev.holdfast.explore.build.Binder;
import dev.holdfast.explore.build.Move;
import dev.holdfast.explore.values.Dice;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.mutate.Mutants;
import dev.holdfast.worker.observe.Trial;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import dev.holdfast.worker.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The search of one class. It goes on in stretches, so that many classes can share a budget. */
public final class Search {
  /** Mutants are hunted only once there are plain entries to start from. */
  private static final int WARM_UP = 2_000;

  /** Members that are not public are called only for what the public ones leave. */
  private static final int PUBLIC_STEPS = 20_000;

  /** Limits on varying one class's recorded calls. They count work, so that no clock decides. */
  private static final int STEPS_TO_VARY = 6_000;

  private static final long WORK_TO_VARY = 6_000_000;
  private static final int PATIENCE_A_MUTANT = 30;
  private static final int ROUND = 12;
  private static final int AIMS = 12;
  private static final int MOST_WARMINGS = 400;
  private static final int CONTESTANTS = 3;

  private final Subject subject;
  private final Tracker tracker;
  private final Dice dice;
  private final Coverage coverage;
  private final Variation variation;
  private final Hunt hunt;
  private final Crashes crashes;
  private final Obstacles obstacles;
  private final Workshop shop;
  private int warmings;
  private long steps;
  private long runs;
  private long lastGainAt;
  private boolean hasReported;

  /** While it roams, the Scenarios that ran within the limits. */
  private @Nullable List<Scenario> roamed;

  private final List<Scenario> stoppedScenarios = new ArrayList<>();

  /**
   * @param classNames the included ones of the top-level class and its nested classes
   */
  public Search(String name, List<String> classNames, long seed, Workshop shop) {
    this(new Subject(name, classNames, seed, shop, null), shop);
  }

  /** Varies a class's recorded calls, to expose the mutants in their code that their tests miss. */
  public static void vary(String name, List<String> classNames, Vicinity vicinity, Workshop shop) {
    Search search = new Search(new Subject(name, classNames, shop.job.seed, shop, vicinity), shop);
    long mostWork = shop.tracker.allWork() + WORK_TO_VARY;
    Binder binder = new Binder(shop.lab.loader());
    search.seededWith(
        vicinity.tests.scenarios.stream()
            .map(binder::bind)
            .filter(Objects::nonNull)
            .collect(Collectors.toList()));
    search.advance(
        Long.MAX_VALUE,
        () ->
            search.coverage.corpus.isEmpty()
                || shop.tracker.allWork() > mostWork
                || search.steps - search.lastGainAt
                    > (long) PATIENCE_A_MUTANT
                        * (search.hunt.all.size() - search.hunt.pins().exposed)
                || search.steps > STEPS_TO_VARY
                || Host.stopRequested());
  }

  private Search(Subject subject, Workshop shop) {
    this.subject = subject;
    tracker = shop.tracker;
    this.shop = shop;
    dice = subject.values.dice;
    coverage = new Coverage(subject);
    variation = new Variation(subject, shop);
    hunt = new Hunt(subject, shop, coverage);
    crashes = new Crashes(subject, shop);
    obstacles = new Obstacles(subject);
  }

  public long steps() {
    return steps;
  }

  /** How many Scenarios it has run, on the real code or on a mutant. */
  public long runs() {
    return runs;
  }

  /** Slots reached and mutants exposed. */
  public int gains() {
    return coverage.witnessed() + hunt.pins().exposed;
  }

  public int goals() {
    return coverage.all.size() + hunt.all.size();
  }

  /** The slots that it has reached, and has yet to make a draft for. */
  public int unpinned() {
    return (int) coverage.all.stream().filter(Branch::awaitsDraft).count();
  }

  /** Nothing is left to find, or nothing was found for far longer than all the rest took. */
  public boolean isSpent() {
    boolean hasNoWayIn =
        subject.entrances.isEmpty() && subject.sideDoors.isEmpty() && coverage.corpus.isEmpty();
    return hasNoWayIn
        || gains() == goals()
        || steps - lastGainAt > 2L * PUBLIC_STEPS + 4 * lastGainAt + 500L * goals();
  }

  /** Starts from Scenarios that came from elsewhere. */
  public Search seededWith(List<Scenario> scenarios) {
    within(() -> scenarios.forEach(scenario -> evaluate(scenario, null)));
    return this;
  }

  /** Searches until it has taken so many steps in all, or must stop. */
  public void advance(long lastStep, BooleanSupplier mustStop) {
    within(
        () -> {
          while (steps < lastStep && !mustStop.getAsBoolean()) {
            int before = gains();
            round();
            lastGainAt = gains() > before ? steps : lastGainAt;
          }
        });
  }

  /** Takes one round of steps, spent or not, and gives its Scenarios. It reports no crash. */
  public List<Scenario> roam() {
    List<Scenario> ran = new ArrayList<>();
    roamed = ran;
    stoppedScenarios.clear();
    within(this::round);
    roamed = null;
    return ran;
  }

  /** The Scenarios of the latest {@link #roam} that the sandbox or the iteration limit stopped. */
  public List<Scenario> getStoppedScenarios() {
    return stoppedScenarios;
  }

  /** As short and plain as the purpose allows. */
  public Scenario trim(Scenario scenario, Predicate<Scenario> purpose) {
    return Trimmer.trim(subject, scenario, purpose);
  }

  /** Makes drafts for the branches that no mutant's draft reaches. */
  public void pinBranches(BooleanSupplier mustStop) {
    within(() -> hunt.pins().pinBranches(mustStop));
  }

  private void within(Runnable work) {
    long before = tracker.runs();
    coverage.followedBy(tracker);
    tracker.keepWithin(subject.vicinity);
    hunt.watch(true);
    work.run();
    hunt.watch(false);
    runs += tracker.runs() - before;
  }

  public Standing standing() {
    Standing standing = new Standing(subject.name);
    List<Branch> branches =
        coverage.all.stream()
            .filter(each -> each.kind == Slot.Kind.BRANCH && !each.isLeftOut)
            .collect(Collectors.toList());
    standing.branches = branches.size();
    standing.branchesReached = (int) branches.stream().filter(each -> each.witness != null).count();
    standing.mutants = hunt.all.size();
    standing.mutantsExposed = hunt.pins().exposed;
    standing.drafts = hunt.pins().drafts;
    standing.runs = runs;
    standing.obstacle = standing.drafts > 0 || hasNothingToTest() ? "" : obstacles.worst(steps);
    standing.denials.putAll(obstacles.denialsByMethod);
    standing.denials.keySet().removeAll(hunt.pins().draftedMethods);
    standing.missingClasses.addAll(subject.catalog.missing());
    if (!hasReported) {
      standing.branchIds =
          branches.stream().mapToLong(each -> Sites.slot(each.slot).stableId).toArray();
      standing.mutantIds = hunt.all.stream().mapToLong(each -> each.mutant.stableId).toArray();
    }
    hasReported = true;
    return standing;
  }

  private boolean hasNothingToTest() {
    boolean isPlainEnum =
        subject.type != null
            && subject.type.isEnum()
            && subject.entrances.isEmpty()
            && subject.sideDoors.isEmpty();
    return isPlainEnum
        || (subject.type != null && coverage.all.stream().allMatch(each -> each.isLeftOut));
  }

  private void round() {
    int roll = dice.below(100);
    if (subject.vicinity == null
        && (coverage.corpus.isEmpty() || roll < (steps < WARM_UP ? 60 : 8))) {
      for (int i = 0; i < ROUND; i++) {
        evaluate(fresh(), null);
      }
      return;
    }
    Goal goal =
        roll < 48 ? leastTried(coverage.frontier) : roll < 80 ? leastTried(hunt.infected) : null;
    subject.values.vocabulary.focusOn(goal == null ? null : goal.method);
    Entry parent = goal == null ? fromCorpus() : goal.start(dice);
    for (int i = 0; i < (parent.isSlow ? 1 : ROUND); i++) {
      int differing =
          goal instanceof Prey && parent == goal.nearest ? ((Prey) goal).differingStep : -1;
      boolean followsUp = differing >= 0 && dice.oneIn(2);
      Entry nearest = goal == null ? null : goal.nearest;
      Entry child =
          evaluate(
              followsUp ? variation.withCallsAfter(parent, differing) : variation.of(parent, goal),
              goal);
      if (goal != null && goal.nearest != nearest && goal.nearest != null) {
        parent = goal.nearest;
      } else if (child != null && !child.isSlow && dice.oneIn(8)) {
        // Some changes pay off only together with a second one.
        parent = child;
      }
    }
  }

  private @Nullable Scenario fresh() {
    boolean mayUseSideDoors =
        subject.entrances.isEmpty() || (steps > PUBLIC_STEPS && dice.oneIn(2));
    List<Move> moves =
        mayUseSideDoors && !subject.sideDoors.isEmpty() ? subject.sideDoors : subject.entrances;
    Move move = moves.isEmpty() ? null : dice.pick(moves);
    for (int tries = coverage.all.isEmpty() || dice.oneIn(2) ? 0 : AIMS; tries > 0; tries--) {
      Branch branch = dice.pick(coverage.all);
      Move direct = branch.witness == null ? subject.callOf(branch.decision.method) : null;
      if (direct != null && (steps > PUBLIC_STEPS || subject.entrances.contains(direct))) {
        move = direct;
        break;
      }
    }
    return move == null || move.isBanned() ? null : variation.fresh(move);
  }

  private Entry fromCorpus() {
    Branch branch = dice.pick(coverage.all);
    if (dice.oneIn(2) && !branch.decision.arrivals.isEmpty()) {
      return branch.witness != null && dice.oneIn(2)
          ? branch.witness
          : branch.decision.arrivals.pick(dice);
    }
    Entry one = dice.pick(coverage.corpus);
    Entry other = dice.pick(coverage.corpus);
    return one.cost <= other.cost ? one : other;
  }

  private @Nullable Goal leastTried(List<? extends Goal> goals) {
    Goal best = null;
    for (int drawn = 0; drawn < CONTESTANTS && !goals.isEmpty(); ) {
      int index = dice.below(goals.size());
      Goal goal = goals.get(index);
      if (goal.isOpen()) {
        best = best == null || goal.effort < best.effort ? goal : best;
        drawn++;
      } else {
        Collections.swap(goals, index, goals.size() - 1);
        goals.remove(goals.size() - 1);
      }
    }
    if (best != null) {
      best.effort += best instanceof Prey ? ((Prey) best).reluctance : 1;
    }
    return best;
  }

  /** Gives the entry, unless its run was of no use. */
  private @Nullable Entry evaluate(@Nullable Scenario scenario, @Nullable Goal goal) {
    steps++;
    if (scenario == null
        || !Typing.fitsBounds(scenario)
        || (obstacles.hasBans() && callsBanned(scenario))) {
      return null;
    }
    Mutants.takeInfected();
    Run run = tracker.note(scenario);
    int[] infected = Mutants.takeInfected();
    Entry entry = new Entry(run, tracker);
    Throwable thrown = run.thrown();
    noteEnds(entry);
    if (obstacles.stopped(entry, thrown, tracker, shop.banned)) {
      if (roamed == null
          && subject.vicinity == null
          && (Trace.fuel() < 0 || thrown instanceof StackOverflowError)) {
        crashes.considerEndless(entry);
      } else if (roamed != null
          && !tracker.madeThread()
          && (Trace.fuel() < 0
              || thrown instanceof StackOverflowError
              || tracker.fault() == DropReason.TOUCHES_OUTSIDE)) {
        stoppedScenarios.add(entry.scenario);
      }
      return null;
    } else if (roamed != null) {
      roamed.add(entry.scenario);
    } else if (tracker.strayed()) {
      return null;
    } else if (thrown != null && Crashes.isCrash(thrown, tracker)) {
      coverage.absorbCrash(entry, tracker);
      if (subject.vicinity == null) {
        crashes.consider(entry, run, thrown);
      }
      return null;
    }
    boolean changedStatics = tracker.changedStatics();
    boolean isNew = coverage.absorb(entry, tracker);
    if (isNew && !entry.isSlow && !entry.isNoisy) {
      subject.builder.learnFrom(entry);
    }
    if (steps > WARM_UP || subject.vicinity != null) {
      hunt.pursue(entry, run, infected, isNew, goal);
    }
    if (changedStatics) {
      warmCaches(entry.scenario);
    }
    return tracker.reached.isEmpty() ? null : entry;
  }

  /** To undo and refill a library's cache in every run would take most of the time. */
  private void warmCaches(Scenario scenario) {
    if (warmings < MOST_WARMINGS) {
      try (Trial trial = shop.lab.run(scenario)) {
        warmings +=
            trial.keepCaches(field -> !field.getDeclaringClass().getName().startsWith(subject.name))
                ? 1
                : 8;
      }
    }
  }

  private boolean callsBanned(Scenario scenario) {
    return scenario.steps.stream()
        .map(step -> subject.catalog.moveOf(step.op))
        .anyMatch(move -> move != null && move.isBanned());
  }

  /** One run in four says enough about how its moves fare. */
  private void noteEnds(Entry entry) {
    int size = entry.scenario.size();
    for (int i = steps % 4 == 0 ? 0 : size; i < size; i++) {
      Move move = subject.catalog.moveOf(entry.scenario.step(i).op);
      if (move != null) {
        move.noteEnd(i == entry.completed);
      }
    }
  }
}
