package dev.holdfast.explore;

import dev.holdfast.explore.diff.Aim;
import dev.holdfast.explore.diff.CoverageGoal;
import dev.holdfast.explore.diff.DiscardProbes;
import dev.holdfast.explore.diff.GoalProbes;
import dev.holdfast.explore.diff.Incomplete;
import dev.holdfast.explore.diff.Pursuit;
import dev.holdfast.explore.search.Brief;
import dev.holdfast.explore.search.Workshop;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Searches one build around its changed methods, and compares what it runs with the other build.
 */
public final class DiffTask implements Task {
  private static final long serialVersionUID = 1L;
  private static final long STRETCH_STEPS = 500;

  /**
   * A class is left once it has gone so many steps, times its weight, without reaching new code.
   */
  private static final long PATIENCE = 60_000;

  private final Brief brief;
  private final List<Aim> aims;
  private final List<String> otherBuild;
  private final List<CoverageGoal> ownGoals;
  private final List<CoverageGoal> otherGoals;

  /**
   * @param otherBuild its class path; empty to send samples for another JVM instead
   */
  public DiffTask(
      Brief brief,
      List<Aim> aims,
      List<String> otherBuild,
      List<CoverageGoal> ownGoals,
      List<CoverageGoal> otherGoals) {
    this.ownGoals = new ArrayList<>(ownGoals);
    this.otherGoals = new ArrayList<>(otherGoals);
    this.brief = brief;
    this.aims = new ArrayList<>(aims);
    this.otherBuild = new ArrayList<>(otherBuild);
  }

  @Override
  public void run(Job job, Consumer<Message> controller) throws IOException {
    Sentinel sentinel = new Sentinel(job, controller);
    Workshop shop =
        new Workshop(
            job, brief, sentinel.banned, controller, new GoalProbes(ownGoals), new DiscardProbes());

    Function<Aim, Pursuit> factory = Pursuit.factory(shop, otherBuild, otherGoals, job.seed);
    sentinel.watch(shop);
    Guards.confineReads(Collections.emptyList());
    List<Aim> open = new ArrayList<>(aims);
    open.removeIf(aim -> sentinel.wasFatal(aim.className));
    Map<Aim, Pursuit> pursuits = new HashMap<>();
    while (!open.isEmpty() && !Host.stopRequested()) {
      for (Aim aim : new ArrayList<>(open)) {
        if (Host.stopRequested()) {
          return;
        }
        sentinel.begin(aim.className);
        try {
          if (!stretch(aim, pursuits.computeIfAbsent(aim, factory))) {
            open.remove(aim);
            pursuits.remove(aim);
          }
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
          open.remove(aim);
          controller.accept(
              new Incomplete(
                  "The search of "
                      + aim.className
                      + " broke off: "
                      + e
                      + " at "
                      + Arrays.stream(e.getStackTrace()).limit(3).collect(Collectors.toList())));
        }
      }
    }
  }

  /** A class with more changes gets longer turns. False if it needs no further one. */
  private boolean stretch(Aim aim, Pursuit pursuit) {
    double weight = Math.sqrt(aim.changed.size());
    long last = brief.steps > 0 ? brief.steps : Long.MAX_VALUE;
    long end = Math.min(last, pursuit.steps() + (long) (STRETCH_STEPS * weight));
    while (pursuit.steps() < end && !Host.stopRequested()) {
      pursuit.advance();
    }
    pursuit.report();
    return brief.steps > 0 ? pursuit.steps() < last : pursuit.idleSteps() < PATIENCE * weight;
  }
}
