package dev.holdfast.walk.search;

import dev.holdfast.walk.model.Kind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** What each action is worth, at one point of a walk. */
final class Appraisal {
  private static final double UNTRIED = 8;
  private static final double GIVING_UP = 0.12;

  /** The worth of an action with no code left to reach, which may yet fail in a new state. */
  private static final double ROUTINE = 0.3;

  /** The worth of a view that has not been seen. */
  private static final double DISCOVERY = 1;

  private static final int MOST_GOALS = 10;
  private static final Map<Kind, Double> RARER =
      Map.of(Kind.HOVER, 0.6, Kind.FORWARD, 0.4, Kind.EDIT, 0.5);

  private final Experience experience;
  private final Frontier frontier;
  private final Predicate<String> isDemanded;
  private final Circumstances now;

  /** The actions with the most left to reach, for whose sake others are taken. */
  private final List<Habit> goals;

  private final Map<Habit, Double> noveltiesOfHistory = new HashMap<>();
  private final Map<Habit, Double> preparations = new HashMap<>();

  /**
   * @param isDemanded tells the words that code which has not been reached seems to wait for
   */
  Appraisal(Experience experience, Frontier frontier, Predicate<String> isDemanded, Trail trail) {
    this.experience = experience;
    this.frontier = frontier;
    this.isDemanded = isDemanded;
    now = new Circumstances(trail);
    goals =
        experience.habits().stream()
            .filter(habit -> heat(habit) > 0)
            .sorted(Comparator.comparingDouble(habit -> -heat(habit)))
            .limit(MOST_GOALS)
            .toList();
  }

  /** For an action in a view that the walk has yet to get to. */
  double later(Offer offer, View view) {
    Habit habit = experience.habitOf(offer);
    if (habit == null) {
      return untried(offer);
    }
    // Where these lead depends on the way there.
    boolean isHistory = offer.kind() == Kind.BACK || offer.kind() == Kind.FORWARD;
    return (isHistory ? 0.3 : 1) * worth(offer, habit, view, 0, 0);
  }

  /**
   * For an action that can be taken at once.
   *
   * @param next the view that it is likely to lead to
   */
  double atOnce(Offer offer, View view, View next) {
    Habit habit = experience.habitOf(offer);
    if (habit == null) {
      return untried(offer);
    }
    double novelty =
        Math.min(0.3, 0.1 * habit.novelty(now.recent))
            + Math.min(0.7, habit.novelty(view.facts()))
            + Math.min(0.7, habit.novelty(now.doneTo(offer)));
    double urgency =
        now.last()
            .filter(last -> last.offer().kind() == Kind.BACK || offer.kind() == Kind.WAIT)
            .map(
                last ->
                    0.7 * heat(habit) * habit.novelty(Circumstances.justAfter(last.behaviour())))
            .orElse(0.0);
    double forTiming = Math.max(urgency, leadIn(habit, view, next));
    return worth(offer, habit, view, novelty, forTiming) * preference(offer, habit);
  }

  private double untried(Offer offer) {
    return prior(offer)
        * UNTRIED
        * Math.max(
            experience.chanceOfNews(offer),
            offer.kind() == Kind.CLICK && isNamedInCode(offer) ? 0.6 : 0);
  }

  private boolean isNamedInCode(Offer offer) {
    return isDemanded.test(offer.subject().toLowerCase(Locale.ROOT));
  }

  private double prior(Offer offer) {
    return RARER.getOrDefault(offer.kind(), 1.0)
        * (offer.givesUp() ? GIVING_UP : 1)
        * experience.feasibility(offer);
  }

  private double worth(
      Offer offer, Habit habit, View view, double presentNovelty, double forTiming) {
    double novelty =
        presentNovelty
            + noveltiesOfHistory.computeIfAbsent(habit, this::noveltyOfHistory)
            + (experience.triesOf(offer) == 0 ? 0.3 : 0)
            + (offer.isOpen() || !habit.dialog.isEmpty() ? 6 / (1 + habit.tries / 2.0) : 0);
    int triesHere = habit.triesIn(view.name);
    double chance =
        0.01
            + 0.8 * habit.novelty(view.name)
            + 0.8 * novelty / (novelty + 1.5) / (1 + triesHere / 8.0);
    chance = Math.max(chance, readiness(habit, view));
    double effect = (habit.effects + 0.3) / (habit.tries + 0.3);
    double stake = ROUTINE * effect / (1 + habit.barren / 3.0) + heat(habit) + 0.6 * habit.luck;
    double discovery =
        triesHere > 0
            ? 0
            : DISCOVERY * habit.chanceOfDiscovery()
                + (habit.startsTimer ? 0.8 * heatOfTimers() : 0);
    double forOthers = Math.max(forTiming, preparations.computeIfAbsent(habit, this::preparation));
    boolean isIdle = offer.action().guess() && habit.effects < 2;
    return prior(offer)
        * (isIdle ? 0.3 : 1)
        * (habit.whim * (stake * chance + discovery) + forOthers);
  }

  /** Tells apart the rows or items on which one action can be taken. */
  private double preference(Offer offer, Habit habit) {
    Set<String> enablers = enablersOf(habit);
    // One thing after another to the same row gets further than each to a different one.
    String subject =
        now.subjectOf(
            behaviour ->
                !behaviour.equals(habit.behaviour)
                    && (enablers.isEmpty() || enablers.contains(behaviour)));
    boolean staysOnSubject = !subject.isEmpty() && offer.subject().equals(subject);

    double share = experience.triesOf(offer) / (habit.tries + 1.0);
    return (staysOnSubject ? 1.3 : 1) * (isNamedInCode(offer) ? 1.3 : 1) * (1.15 - 0.15 * share);
  }

  /** Near 1 once the walk has prepared for an action in a way that is new to this view. */
  private double readiness(Habit habit, View view) {
    Set<String> enablers = enablersOf(habit);
    double most = 0;
    for (String enabler : enablers) {
      if (now.done.contains(enabler) && !enabler.equals(habit.behaviour)) {
        most =
            Math.max(
                most, Math.max(habit.novelty(enabler), 0.6 * habit.novelty(enabler + view.name)));
      }
    }
    return most;
  }

  private double noveltyOfHistory(Habit habit) {
    Set<String> enablers = enablersOf(habit);
    double general = Math.min(0.7, 0.3 * habit.novelty(now.done));
    return enablers.isEmpty()
        ? general
        : 0.5 * general + 3 * habit.novelty(now.courseOf(habit, enablers, ""));
  }

  /**
   * The worth of doing something right before a goal. What a timer does may depend on where the
   * user has gone by then, and Back shows an old page in a new state.
   */
  private double leadIn(Habit habit, View view, View next) {
    boolean isRace = !view.timers.isEmpty() && habit.kind != Kind.WAIT && habit.isEffective();
    double most = 0;
    for (Habit goal : goals) {
      double weight = 0;
      if (isRace && goal.kind == Kind.WAIT) {
        weight = next.key != view.key || enablersOf(goal).contains(habit.behaviour) ? 1.2 : 0.2;
      } else if (habit.kind == Kind.BACK
          && next.key != view.key
          && next.find(offer -> experience.habitOf(offer) == goal).isPresent()) {
        weight = 0.6 * habit.novelty(view.name);
      }
      most =
          Math.max(
              most, weight * heat(goal) * goal.novelty(Circumstances.justAfter(habit.behaviour)));
    }
    return most;
  }

  /** The worth of doing something because a goal has not yet been tried after it. */
  private double preparation(Habit habit) {
    double most = 0;
    boolean isDone = now.done.contains(habit.behaviour);
    for (Habit goal : goals) {
      Set<String> enablers = enablersOf(goal);
      if (enablers.contains(habit.behaviour) && goal.kind != Kind.WAIT) {
        // A course that is new as it stands should be tried before it is changed.
        double gain =
            goal.novelty(now.courseOf(goal, enablers, habit.behaviour))
                - goal.novelty(now.courseOf(goal, enablers, ""));
        double first = isDone ? 0 : goal.novelty(habit.behaviour);
        double share = 1 / Math.sqrt(enablers.size());
        most = Math.max(most, heat(goal) * share * Math.max(0.6 * gain, first));
      } else if (habit.isEffective() && !isDone) {
        most = Math.max(most, 0.1 * heat(goal) * goal.novelty(habit.behaviour));
      }
    }
    return most / (1 + habit.barren / 12.0);
  }

  private Set<String> enablersOf(Habit habit) {
    return frontier.prospectOf(habit.behaviour).enablers();
  }

  private double heatOfTimers() {
    return goals.stream()
        .filter(goal -> goal.kind == Kind.WAIT)
        .mapToDouble(this::heat)
        .max()
        .orElse(0);
  }

  private double heat(Habit habit) {
    return frontier.prospectOf(habit.behaviour).heat() / (1 + habit.barren / 15.0);
  }
}
