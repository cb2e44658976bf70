package dev.holdfast.worker.mutate;

import dev.holdfast.worker.observe.Check;
import dev.holdfast.worker.observe.Lab;
import dev.holdfast.worker.observe.Observer;
import dev.holdfast.worker.observe.QuickTrial;
import dev.holdfast.worker.observe.TestCase;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.Stored;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds the mutants that a test exposes, and adds the checks that would expose more. */
public final class Sharpener {
  private static final long FUEL = 20_000_000;
  private static final int MOST_ADDED_CHECKS = 3;
  private static final int CHECKS_WITH_NO_PURPOSE = 2;

  /** A mutant that takes this many times the real code's work, and some, counts as endless. */
  private static final int SLOWDOWN = 8;

  private static final int SPARE_FUEL = 4_000;

  /** What starting a run costs, and one that writes files, in units of the program's own work. */
  private static final int EFFORT_A_RUN = 300;

  private static final int EFFORT_WITH_FILES = 20_000;

  /** A test with the mutants that make it fail. */
  public static final class Sharpened {
    public final Observer.Observation observation;
    public final Set<Mutant> exposed;

    /** The checks that each mutant fails; none if the Scenario itself ends otherwise. */
    private final Map<Mutant, BitSet> failedChecks;

    Sharpened(Observer.Observation observation, Map<Mutant, BitSet> failedChecks) {
      this.observation = observation;
      this.failedChecks = failedChecks;
      exposed = failedChecks.keySet();
    }

    public LongStream goals() {
      return exposed.stream().mapToLong(mutant -> mutant.stableId);
    }
  }

  private final Observer observer;
  private final QuickTrial trial;
  private long effort;

  /** The lab's classes must have {@link MutantProbes}. */
  public Sharpener(Lab lab, Observer observer) {
    this.observer = observer;
    trial = new QuickTrial(lab);
  }

  /** The work of all its runs so far. It stands in for time, which would differ from run to run. */
  public long effort() {
    return effort;
  }

  /** The fuel for a mutant, given the work that the real code did. */
  public static long fuelAfter(long work) {
    return work * SLOWDOWN + SPARE_FUEL;
  }

  /**
   * @param facts gives all that the test could assert
   * @param worthTrying the mutants to run
   * @param worthACheck those of them for which the test may grow
   */
  public Sharpened sharpen(
      Observer.Observation observation,
      Supplier<List<Check>> facts,
      Predicate<Mutant> worthTrying,
      Predicate<Mutant> worthACheck) {
    TestCase test = observation.test;
    Mutants.takeInfected();
    Mutants.watchAll(true);
    failing(test, test.checks, FUEL);
    Mutants.watchAll(false);
    long fuel = fuelAfter(trial.work());
    Map<Mutant, BitSet> exposed = new LinkedHashMap<>();
    List<Mutant> survivors = new ArrayList<>();
    for (int id : Mutants.takeInfected()) {
      Mutant mutant = Mutants.byId(id);
      if (!worthTrying.test(mutant)) {
        continue;
      }
      BitSet failing = failingUnder(mutant, test, test.checks, fuel);
      if (!failing.isEmpty()) {
        exposed.put(mutant, failing.get(0, test.checks.size()));
      } else if (worthACheck.test(mutant)) {
        survivors.add(mutant);
      }
    }
    Sharpened plain = new Sharpened(observation, exposed);
    return survivors.isEmpty() ? plain : withChecksFor(survivors, worthACheck, plain, facts.get());
  }

  /**
   * The test with the checks on its outcome and its effects, and the fewest others that expose the
   * mutants which it is there for.
   */
  public Sharpened focused(Sharpened sharp, Predicate<Mutant> isPurpose) {
    TestCase test = sharp.observation.test;
    BitSet kept = new BitSet();
    IntStream.range(0, test.checks.size())
        .filter(
            i -> test.isAboutEffect(test.checks.get(i)) || test.isAboutOutcome(test.checks.get(i)))
        .forEach(kept::set);
    List<BitSet> unshown = new ArrayList<>();
    sharp.failedChecks.forEach(
        (mutant, failed) -> {
          if (isPurpose.test(mutant) && !failed.isEmpty()) {
            unshown.add(failed);
          }
        });
    if (unshown.isEmpty()) {
      kept.set(0, Math.min(CHECKS_WITH_NO_PURPOSE, test.checks.size()));
    }
    unshown.removeIf(kept::intersects);
    while (!unshown.isEmpty()) {
      kept.set(mostCommon(unshown, test.checks.size()));
      unshown.removeIf(kept::intersects);
    }
    List<Check> checks = kept.stream().mapToObj(test.checks::get).collect(Collectors.toList());
    Observer.Observation shorter =
        checks.size() == test.checks.size() ? null : observer.confirm(test.withChecks(checks));
    if (shorter == null || shorter.test.checks.size() < checks.size()) {
      return sharp;
    }
    Map<Mutant, BitSet> exposed = new LinkedHashMap<>(sharp.failedChecks);
    exposed.values().removeIf(failed -> !failed.isEmpty() && !failed.intersects(kept));
    return new Sharpened(shorter, exposed);
  }

  /** Whether the mutant changes any of these facts, which hold after the real code's test. */
  public boolean shows(Mutant mutant, TestCase test, List<Check> facts) {
    List<Check> steady = steady(test, facts);
    return !failingUnder(mutant, test, steady, fuelAfter(trial.work())).isEmpty();
  }

  private Sharpened withChecksFor(
      List<Mutant> survivors, Predicate<Mutant> worthACheck, Sharpened plain, List<Check> facts) {
    TestCase test = plain.observation.test;
    List<Check> steady = steady(test, facts);
    long fuel = fuelAfter(trial.work());
    Map<Mutant, BitSet> shownBy = new LinkedHashMap<>();
    survivors.stream()
        .filter(worthACheck)
        .forEach(mutant -> shownBy.put(mutant, failingUnder(mutant, test, steady, fuel)));
    List<Check> checks = new ArrayList<>(test.checks);
    Map<Mutant, BitSet> exposed = new LinkedHashMap<>(plain.failedChecks);
    for (int added = 0; added < MOST_ADDED_CHECKS; added++) {
      int best = mostCommon(shownBy.values(), steady.size());
      if (best < 0) {
        break;
      }
      BitSet newCheck = new BitSet();
      newCheck.set(checks.size());
      checks.add(steady.get(best));
      shownBy.forEach(
          (mutant, showing) -> {
            if (showing.get(best)) {
              exposed.put(mutant, newCheck);
            }
          });
      shownBy.values().removeIf(showing -> showing.get(best));
    }
    Observer.Observation sharper =
        checks.size() == test.checks.size() ? null : observer.confirm(test.withChecks(checks));
    return sharper == null || sharper.test.checks.size() < checks.size()
        ? plain
        : new Sharpened(sharper, exposed);
  }

  /** Without those, such as identity hash codes, that fail on the real code's next run. */
  private List<Check> steady(TestCase test, List<Check> facts) {
    BitSet unsteady = failing(test, facts, FUEL);
    Mutants.takeInfected();
    return IntStream.range(0, facts.size())
        .filter(i -> !unsteady.get(i))
        .mapToObj(facts::get)
        .collect(Collectors.toList());
  }

  /** The earliest of the most common bits below the limit, or -1. */
  private static int mostCommon(Collection<BitSet> sets, int limit) {
    int[] counts = new int[limit];
    sets.forEach(set -> set.stream().filter(bit -> bit < limit).forEach(bit -> counts[bit]++));
    int best = -1;
    for (int bit = 0; bit < limit; bit++) {
      best = counts[bit] > (best < 0 ? 0 : counts[best]) ? bit : best;
    }
    return best;
  }

  private BitSet failingUnder(Mutant mutant, TestCase test, List<Check> checks, long fuel) {
    Mutants.switchOn(mutant);
    try {
      return failing(test, checks, fuel);
    } finally {
      Mutants.switchOff();
    }
  }

  /** The checks that fail. The bit after them says that the Scenario itself ended otherwise. */
  private BitSet failing(TestCase test, List<Check> checks, long fuel) {
    BitSet failing = new BitSet();
    try (QuickTrial open = trial) {
      Run run = open.start(test.scenario, fuel);
      if (open.fault() != null || !test.endsAsExpected(run)) {
        failing.set(checks.size());
        return failing;
      }
      for (int i = 0; i < checks.size(); i++) {
        failing.set(i, !checks.get(i).passes(run));
      }
    } finally {
      effort += EFFORT_A_RUN + trial.work() + (trial.wroteFiles() ? EFFORT_WITH_FILES : 0);
      for (Step step : test.scenario.steps) {
        effort += step.op instanceof Stored ? ((Stored) step.op).text.length() : 0;
      }
    }
    return failing;
  }
}
