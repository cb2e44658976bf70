package dev.holdfast.explore.diff;

import dev.holdfast.explore.search.Search;
import dev.holdfast.explore.search.Workshop;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Sites;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The search for the differences that the changes in one class make. */
public abstract class Pursuit {
  /** After so many runs of one call that exceed the search's limit, such runs are sampled. */
  private static final int MAX_EXPENSIVE_RUNS = 100;

  /** A large number makes most loops long, so those runs say less. */
  private static final int MAX_EXPENSIVE_RUNS_WITH_LARGE_NUMBERS = 8;

  private static final int SAMPLING_INTERVAL = 64;
  private static final long EXPENSIVE_WORK = 30_000;

  final BitSet reachedGoals = new BitSet();
  final Timeouts timeouts = new Timeouts();
  final Aim aim;
  final Search search;
  final Copy home;
  final Consumer<Message> controller;
  private final Map<MethodSite, Boolean> isChanged = new HashMap<>();
  private final BitSet comparedSlots = new BitSet();
  private long compared;
  private long lastNewsAt;
  private final Map<Op, Integer> expensiveRunCounts = new HashMap<>();
  private long skippedCount;

  Pursuit(Aim aim, long seed, Workshop shop, Copy home) {
    this.aim = aim;
    this.home = home;
    controller = shop.controller;
    shop.job.closedPackages.clear();
    if (!aim.isInternal) {
      shop.job.closedPackages.add(
          aim.className.substring(0, Math.max(0, aim.className.lastIndexOf('.'))));
    }
    search = new Search(aim.className, aim.classNames(), seed, shop);
  }

  /**
   * Gives the pursuits of one worker.
   *
   * @param other the other build; empty if that runs on another JVM
   * @param otherGoals the coverage goals of the other build
   */
  public static Function<Aim, Pursuit> factory(
      Workshop shop, List<String> other, List<CoverageGoal> otherGoals, long seed)
      throws IOException {
    // Programs run without assertions, and it is their behaviour that is compared.
    shop.lab.loader().setDefaultAssertionStatus(false);
    Copy home = new Copy(shop.lab, shop.rules);
    if (other.isEmpty()) {
      return aim -> new Sampling(aim, seed, shop, home);
    }
    Supplier<Copy> copies = Copy.of(other, shop.rules, otherGoals);
    Copy rival = copies.get();
    Copy witness = copies.get();
    return aim -> new Duel(aim, seed, shop, home, rival, witness);
  }

  public long steps() {
    return search.steps();
  }

  /** Steps since new code was last compared. */
  public long idleSteps() {
    return steps() - lastNewsAt;
  }

  /** Takes a few steps. */
  public void advance() {
    search.roam().forEach(this::evaluate);
    for (Scenario scenario : new ArrayList<>(search.getStoppedScenarios())) {
      int limit =
          NumberMinimizer.hasLargeNumber(scenario)
              ? MAX_EXPENSIVE_RUNS_WITH_LARGE_NUMBERS
              : MAX_EXPENSIVE_RUNS;
      if (expensiveRunCounts.getOrDefault(scenario.act().op, 0) < limit
          || ++skippedCount % SAMPLING_INTERVAL == 0) {
        evaluate(scenario);
      }
    }
  }

  private void evaluate(Scenario scenario) {
    Inspection inspection = Host.stopRequested() ? null : inspectAtHome(scenario);
    if (inspection != null && inspection.behaviour.work > EXPENSIVE_WORK) {
      expensiveRunCounts.merge(scenario.act().op, 1, Integer::sum);
    }
    if (inspection == null || lastChangedSlot() < 0) {
      return;
    }
    int[] slots = home.slots.stream().mapToInt(slot -> slot).toArray();
    boolean isNew =
        !inspection.behaviour.wasStopped()
            && (IntStream.of(slots).anyMatch(slot -> !comparedSlots.get(slot))
                || inspection.reachedGoals.stream().anyMatch(goal -> !reachedGoals.get(goal)));
    if (compare(scenario, inspection, isNew)) {
      compared++;
      lastNewsAt = isNew ? steps() : lastNewsAt;
      IntStream.of(slots).forEach(comparedSlots::set);
      reachedGoals.or(inspection.reachedGoals);
    }
  }

  /**
   * Null if the run says nothing, or times out. The other build's search reports a timeout here.
   */
  @Nullable Inspection inspectAtHome(Scenario scenario) {
    Inspection inspection = timeouts.isLikelyIn(scenario) ? null : home.inspect(scenario);
    if (inspection != null && inspection.behaviour.hasTimedOut) {
      timeouts.record(scenario, inspection.behaviour);
      return null;
    }
    return inspection;
  }

  public void report() {
    Reach reach = new Reach(aim, comparedSlots, compared);
    if (compared > 0) {
      reach.reachedGoals.or(reachedGoals);
      reach.reachedGoals.or(GoalProbes.getGoalsReachedByInitializers());
    }
    streamCopies()
        .forEach(
            copy ->
                copy.getRequestedResources().stream()
                    .filter(name -> !name.endsWith(".class"))
                    .forEach(reach.requestedResources::add));
    controller.accept(reach);
  }

  /** The loaded builds that its Scenarios run on. */
  Stream<Copy> streamCopies() {
    return Stream.of(home);
  }

  /** False if the Scenario could not be compared. */
  abstract boolean compare(Scenario scenario, Inspection inspection, boolean reachesNewCode);

  /** Of the latest run at home; -1 if it ran no changed code. */
  int lastChangedSlot() {
    int last = -1;
    for (int slot : home.slots) {
      if (isChanged.computeIfAbsent(
          Sites.slot(slot).method, method -> aim.changed.contains(method.toString()))) {
        last = slot;
      }
    }
    return last;
  }
}
