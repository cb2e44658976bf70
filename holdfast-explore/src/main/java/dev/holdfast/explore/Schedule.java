package dev.holdfast.explore;

import dev.holdfast.explore.search.Search;
import dev.holdfast.explore.search.Settled;
import dev.holdfast.explore.search.Standing;
import dev.holdfast.explore.search.Workshop;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Message;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Shares one worker's time among its classes: each stretch goes where it is likely to gain most.
 */
final class Schedule {
  private static final long STRETCH_NANOS = TimeUnit.MILLISECONDS.toNanos(150);
  private static final long STRETCH_STEPS = 5_000;
  private static final int STRETCHES_BETWEEN_PINS = 40;

  /** What compiling and verifying one more test takes from the budget. */
  private static final long MILLIS_PER_DRAFT = 4;

  /** The share of the time in which a search has a processor, on a machine that is not busy. */
  private static final double USUAL_SHARE = 0.75;

  private static final double MOST_GIVEN_UP = 0.45;

  /** One class's search, and how well its time has been spent. */
  private static final class Turn {
    final String name;
    final Supplier<Search> opening;
    @Nullable Search search;
    int stretches;
    int drafts;
    int unpinned;
    double recentGains;
    int idleStretches;
    boolean isBroken;

    Turn(String name, Supplier<Search> opening) {
      this.name = name;
      this.opening = opening;
    }

    boolean isOpen() {
      return !isBroken && (search == null || !search.isSpent());
    }

    double promise() {
      return search == null
          ? Double.MAX_VALUE
          : recentGains + Math.sqrt(search.goals() - search.gains()) / (1 + idleStretches) / 4;
    }
  }

  private final Workshop shop;
  private final Sentinel sentinel;
  private final List<Turn> turns = new ArrayList<>();
  private final long startedAt = ManagementFactory.getRuntimeMXBean().getStartTime();
  private int drafts;
  private int unpinned;

  /** What making drafts of reached branches has taken, starting from a guess. */
  private long pinningNanos = TimeUnit.MILLISECONDS.toNanos(400);

  private long pinned = 50;

  Schedule(Workshop shop, Sentinel sentinel) {
    this.shop = shop;
    this.sentinel = sentinel;
  }

  void add(String name, Supplier<Search> opening) {
    turns.add(new Turn(name, opening));
  }

  /** Each class gets just so many steps, in one go, so that the outcome depends on no clock. */
  void runEachFor(long steps) {
    for (Turn turn : turns) {
      while (turn.isOpen()
          && (turn.search == null || turn.search.steps() < steps)
          && !Host.stopRequested()) {
        take(
            turn,
            search ->
                search.advance(
                    Math.min(steps, search.steps() + STRETCH_STEPS),
                    () -> search.isSpent() || Host.stopRequested()));
      }
      finish(turn);
      settle(turn);
      turn.search = null;
    }
  }

  void runUntilDeadline() {
    while (!Host.stopRequested()) {
      if (!hasTime()) {
        // Drafting may turn out quicker than was thought, and then the search goes on.
        Optional<Turn> owing =
            turns.stream()
                .filter(turn -> !turn.isBroken && turn.unpinned > 0)
                .max(Comparator.comparingInt(turn -> turn.unpinned));
        if (!owing.isPresent()) {
          break;
        }
        take(owing.get(), search -> pin(search, Host::stopRequested));
        continue;
      }
      Optional<Turn> next =
          turns.stream().filter(Turn::isOpen).max(Comparator.comparingDouble(Turn::promise));
      if (!next.isPresent()) {
        break;
      }
      take(next.get(), search -> stretch(next.get(), search));
      if (!next.get().isOpen()) {
        settle(next.get());
      }
    }
    turns.forEach(this::finish);
  }

  /** On a busy machine, verifying will be slowed as much as the search has been. */
  private boolean hasTime() {
    long now = System.currentTimeMillis();
    double used = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e6;
    double slowdown = Math.max(1, (now - startedAt) / Math.max(1, used) * USUAL_SHARE);
    double verifying =
        drafts * MILLIS_PER_DRAFT * slowdown + ExploreTask.VERIFYING_MILLIS * (slowdown - 1);
    // With many classes, most of what was found is still to be drafted when the search ends.
    double pinning = unpinned * (pinningNanos / 1e6 / pinned + MILLIS_PER_DRAFT / 2.0);
    return now + pinning + Math.min(verifying, (shop.job.deadline - startedAt) * MOST_GIVEN_UP)
        < shop.job.deadline;
  }

  private void stretch(Turn turn, Search search) {
    long start = System.nanoTime();
    int before = search.gains();
    search.advance(
        Long.MAX_VALUE, () -> search.isSpent() || System.nanoTime() - start > STRETCH_NANOS);
    int gained = search.gains() - before;
    turn.idleStretches = gained == 0 ? turn.idleStretches + 1 : turn.idleStretches / 2;
    turn.recentGains =
        (turn.recentGains
                + gained
                    * (double) STRETCH_NANOS
                    / Math.max(STRETCH_NANOS, System.nanoTime() - start))
            / 2;
    if (++turn.stretches % STRETCHES_BETWEEN_PINS == 0 || search.isSpent() || gained == 0) {
      pin(search, Host::stopRequested);
    }
  }

  private void pin(Search search, BooleanSupplier mustStop) {
    long start = System.nanoTime();
    int before = search.unpinned();
    search.pinBranches(mustStop);
    pinned += Math.max(0, before - search.unpinned());
    pinningNanos += System.nanoTime() - start;
  }

  private void settle(Turn turn) {
    if (!turn.isBroken && !Host.stopRequested()) {
      shop.controller.accept(new Settled(turn.name));
    }
  }

  private void finish(Turn turn) {
    if (turn.search != null && !turn.isBroken && !sentinel.isGraceOver()) {
      take(turn, search -> search.pinBranches(sentinel::isGraceOver));
    }
  }

  /** Whatever goes wrong with one class, the others go on. */
  private void take(Turn turn, Consumer<Search> work) {
    sentinel.begin(turn.name);
    try {
      Search search = turn.search == null ? turn.opening.get() : turn.search;
      turn.search = search;
      work.accept(search);
      Standing standing = search.standing();
      unpinned += search.unpinned() - turn.unpinned;
      turn.unpinned = search.unpinned();
      drafts += standing.drafts - turn.drafts;
      turn.drafts = standing.drafts;
      shop.controller.accept(standing);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      turn.isBroken = true;
      shop.controller.accept(failureOf(turn.name, e));
    }
  }

  static Message failureOf(String className, Throwable failure) {
    return new Message.Dropped(
        failure instanceof LinkageError ? DropReason.MISSING_CLASS : DropReason.OWN_FAULT,
        className,
        failure
            + " at "
            + Arrays.stream(failure.getStackTrace()).limit(4).collect(Collectors.toList()));
  }
}
