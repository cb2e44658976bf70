package dev.holdfast.explore.diff;

import dev.holdfast.explore.search.Workshop;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.scenario.Scenario;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs each Scenario on the other build at once, and shrinks those that differ. */
final class Duel extends Pursuit {
  /** One method may have changed in several places. */
  private static final int MOST_OF_A_SORT = 3;

  private static final int MOST_FALSE_ALARMS = 20;
  private static final int MAX_PARTINGS_PER_RUN = 8;

  /** Each takes a bisection to rule out. Scenarios with only small numbers get as many again. */
  private static final int MAX_LONG_LOOPS_PER_SORT = 8;

  private static final long LONG_LOOP_FUEL = 5 * Copy.FUEL;

  private final Copy rival;

  /** A second copy of the other build. What differs between the two is not the build's doing. */
  private final Copy witness;

  private final Map<String, Set<Integer>> slotsBySort = new HashMap<>();
  private final Map<String, Integer> falseAlarms = new HashMap<>();
  private final Map<String, Integer> longLoopsBySort = new HashMap<>();

  Duel(Aim aim, long seed, Workshop shop, Copy home, Copy rival, Copy witness) {
    super(aim, seed, shop, home);
    this.rival = rival;
    this.witness = witness;
  }

  @Override
  boolean compare(Scenario scenario, Inspection ours, boolean reachesNewCode) {
    int slot = lastChangedSlot();
    Inspection theirs = inspectOnRival(scenario, ours);
    if (theirs != null && theirs.behaviour.hasTimedOut) {
      onTimeout(scenario, ours, theirs.behaviour);
      return false;
    } else if (theirs == null || !areComparable(scenario, ours.behaviour, theirs.behaviour)) {
      return false;
    }
    // An observation that varies between runs must not hide a later one that differs.
    for (Parting parting : findPartings(scenario, ours, theirs)) {
      if (consider(parting, slot, reachesNewCode)) {
        break;
      }
    }
    if (ours.behaviour.wasStopped() || theirs.behaviour.wasStopped()) {
      return false;
    }
    reachedGoals.or(theirs.reachedGoals);
    return true;
  }

  @Override
  Stream<Copy> streamCopies() {
    return Stream.of(home, rival);
  }

  /** A call that cannot be stopped costs the worker, so it is reported first. */
  private @Nullable Inspection inspectOnRival(Scenario scenario, Inspection ours) {
    Behaviour hung =
        Behaviour.createEndless(Math.min(ours.behaviour.end, scenario.actIndex()), "it hangs");
    return HangWatchdog.run(
        () -> inspectOn(rival, scenario), () -> reportTimeout(scenario, ours, hung));
  }

  private void onTimeout(Scenario scenario, Inspection ours, Behaviour theirs) {
    if (timeouts.record(scenario, theirs)) {
      controller.accept(
          new Incomplete("A call that reaches " + aim.className + " timed out in one build."));
      reportTimeout(scenario, ours, theirs);
    }
  }

  /** Not minimized, since every attempt would take seconds. */
  private void reportTimeout(Scenario scenario, Inspection ours, Behaviour theirs) {
    if (ours.behaviour.isComparableWith(theirs)) {
      Parting.findAll(scenario, ours, theirs)
          .limit(1)
          .forEach(parting -> controller.accept(parting.toSuspect(aim.access())));
    }
  }

  /**
   * Queries may differ only because they short-circuit in another order: other answers show that.
   */
  private boolean areComparable(Scenario scenario, Behaviour ours, Behaviour theirs) {
    if (!ours.isComparableWith(theirs)) {
      return false;
    }
    boolean queriesDiffer =
        ours.end == theirs.end
            ? ours.compare(Behaviour.COMMANDS, theirs) != null
                && ours.calls.compareCommands(theirs.calls) == null
            : !ours.calls.findFatalQueriesMissingIn(theirs.calls).isEmpty()
                || !theirs.calls.findFatalQueriesMissingIn(ours.calls).isEmpty();
    if (!queriesDiffer || ours.wasStopped() || theirs.wasStopped()) {
      return true;
    }
    home.addAlternativeCalls(scenario, ours.calls);
    rival.addAlternativeCalls(rival.binder.bind(scenario), theirs.calls);
    return ours.isComparableWith(theirs);
  }

  private static List<Parting> findPartings(Scenario scenario, Inspection ours, Inspection theirs) {
    return Parting.findAll(scenario, ours, theirs.behaviour)
        .limit(MAX_PARTINGS_PER_RUN)
        .collect(Collectors.toList());
  }

  /** Returns false if the parting is noise, so that the next one of its run is worth a look. */
  private boolean consider(Parting found, int slot, boolean reachesNewCode) {
    String sort = found.sort();
    Set<Integer> known = slotsBySort.computeIfAbsent(sort, none -> new HashSet<>());
    if (known.size() >= MOST_OF_A_SORT || known.contains(slot)) {
      return true;
    } else if (!reachesNewCode
        && falseAlarms.getOrDefault(sort + found.key, 0) >= MOST_FALSE_ALARMS) {
      return false;
    } else if (!isSteady(found)) {
      falseAlarms.merge(sort + found.key, 1, Integer::sum);
      return false;
    }
    Parting parting = found.isEndless() ? ruleOutLongLoop(found) : found;
    if (parting == null) {
      return true;
    }
    // The first of a sort may shrink onto any path. Later ones must stay on their own.
    Scenario smallest =
        search.trim(
            parting.scenario,
            candidate -> {
              Parting smaller = Host.stopRequested() ? null : findResembling(candidate, parting);
              return smaller != null
                  && (known.isEmpty() || !smaller.sort().equals(sort) || lastChangedSlot() == slot);
            });
    Parting shrunk = Optional.ofNullable(findResembling(smallest, parting)).orElse(parting);
    if (shrunk.sort().equals(sort)) {
      known.add(slot);
    } else {
      falseAlarms.merge(sort + found.key, MOST_FALSE_ALARMS / 4, Integer::sum);
    }
    // Trimming may have turned an endless loop into a long one, and the reruns would drop that.
    Parting reported = shrunk.isEndless() && endsWithMoreFuel(shrunk) ? parting : shrunk;
    controller.accept(reported.toSuspect(aim.access()));
    return true;
  }

  /** Null if the loop is only long, as when it replaces a formula. */
  private @Nullable Parting ruleOutLongLoop(Parting parting) {
    int limit =
        MAX_LONG_LOOPS_PER_SORT * (NumberMinimizer.hasLargeNumber(parting.scenario) ? 1 : 2);
    if (longLoopsBySort.getOrDefault(parting.sort(), 0) >= limit) {
      return null;
    }
    Scenario smallest =
        NumberMinimizer.minimize(
            parting.scenario,
            candidate -> !Host.stopRequested() && findResembling(candidate, parting) != null);
    Parting minimal = findResembling(smallest, parting);
    if (Host.stopRequested()) {
      controller.accept(
          new Incomplete(
              "The budget ran out before a long loop in "
                  + parting.method()
                  + " could be told from an endless one. Increase --budget."));
      return null;
    } else if (minimal == null || endsWithMoreFuel(minimal)) {
      longLoopsBySort.merge(parting.sort(), 1, Integer::sum);
      return null;
    }
    return minimal;
  }

  private boolean endsWithMoreFuel(Parting parting) {
    Copy copy = parting.ourBehaviour.isEndless() ? home : rival;
    Inspection longer =
        copy.confirm(copy.binder.bind(parting.scenario), LONG_LOOP_FUEL, parting.key);
    return longer == null || !longer.behaviour.isEndless() || longer.behaviour.hasTimedOut;
  }

  /**
   * A steady parting of {@code scenario} that resembles {@code original}; null if there is none.
   */
  private @Nullable Parting findResembling(Scenario scenario, Parting original) {
    Inspection ours = inspectAtHome(scenario);
    Inspection theirs = ours == null ? null : inspectOn(rival, scenario);
    if (ours == null
        || theirs == null
        || !areComparable(scenario, ours.behaviour, theirs.behaviour)) {
      return null;
    } else if (theirs.behaviour.hasTimedOut) {
      timeouts.record(scenario, theirs.behaviour);
      return null;
    }
    return findPartings(scenario, ours, theirs).stream()
        .filter(parting -> parting.resembles(original) && isSteady(parting))
        .findFirst()
        .orElse(null);
  }

  /** The run at home comes last, so that {@link #lastChangedSlot} is that of the parting. */
  private boolean isSteady(Parting parting) {
    return parting.recursIn(inspectOn(witness, parting.scenario), parting.theirBehaviour)
        && parting.recursIn(home.inspect(parting.scenario), parting.ourBehaviour);
  }

  private static @Nullable Inspection inspectOn(Copy copy, Scenario scenario) {
    return copy.inspect(copy.binder.bind(scenario));
  }
}
