package dev.holdfast.walk.search;

import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.page.Coverage;
import dev.holdfast.walk.page.Outcome;
import dev.holdfast.walk.page.Script;
import dev.holdfast.walk.values.Clues;
import dev.holdfast.walk.values.Values;
import dev.holdfast.worker.walk.Dice;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Learns from each step, and says where to begin a walk and what to do next. */
final class Guide {
  private static final double FROM_THE_START = 0.05;
  private static final int SHORT_WAY = 10;
  private static final double FROM_A_CHANGE = 0.6;

  /** The ratio between the most and the least that chance makes of a score. */
  private static final double WHIM = 2;

  final Experience experience = new Experience();
  final Routes routes = new Routes();
  final Archive archive;
  final Frontier frontier;
  private final Dice dice;
  private final Clues clues;
  private final Values values;
  private final Map<Archive.Place, Integer> restarts = new HashMap<>();
  private final Set<Archive.Place> shortened = new HashSet<>();
  private final Set<String> reachingChanges = new HashSet<>();

  /** A step as it is filed, and whether it ran new code or revealed a new action. */
  record Lesson(Trail trail, boolean foundNew) {}

  /** An action, and what it is worth. */
  record Choice(Offer offer, double score) {}

  Guide(Dice dice, Clues clues, Values values, Predicate<Script.Span> isChanged) {
    this.dice = dice;
    this.clues = clues;
    this.values = values;
    archive = new Archive(dice);
    frontier = new Frontier(isChanged);
  }

  /** The way to the state that the next walk should go on from. */
  Trail nextStart() {
    Optional<Archive.Place> place =
        dice.chance(FROM_A_CHANGE) ? archive.nearChange() : Optional.empty();
    if (place.isEmpty() && !dice.chance(FROM_THE_START)) {
      place = dice.weighted(archive.contestants(), other -> Math.pow(promise(other), 3));
    }
    return place.map(this::wayTo).orElseGet(() -> new Trail(dice.random().nextInt()));
  }

  /** A long way is costly to take again and again, so the first visit tries a short cut. */
  private Trail wayTo(Archive.Place place) {
    List<Trail> shortCuts =
        place.trail().length > SHORT_WAY ? archive.shortCuts(place.trail()) : List.of();

    if (!shortCuts.isEmpty() && shortened.add(place)) {
      return shortCuts.get(Math.min(2, shortCuts.size() - 1));
    }
    restarts.merge(place, 1, Integer::sum);
    return place.trail();
  }

  /** The most that a new walk could expect. */
  double bestElsewhere() {
    return archive.contestants().stream().mapToDouble(this::promise).max().orElse(0);
  }

  private double promise(Archive.Place place) {
    Appraisal appraisal = appraisalAfter(place.trail());
    double best = 0;
    for (Offer offer : place.view().distinctOffers) {
      best = Math.max(best, appraisal.later(offer, place.view()));
    }
    return Plan.afterRestart(best, place.trail()) / (1 + 0.3 * restarts.getOrDefault(place, 0));
  }

  private Appraisal appraisalAfter(Trail trail) {
    return new Appraisal(experience, frontier, words -> values.demandFor(words) > 1, trail);
  }

  /** The best of some actions, give or take a little chance. */
  Optional<Choice> choose(List<Offer> offers, Trail trail, View view) {
    Plan plan = new Plan(appraisalAfter(trail), this, trail, view);

    Offer best = null;
    double bestScore = 0;
    double bestDraw = -1;
    for (Offer offer : offers) {
      double score = plan.score(offer);
      double draw = score * (1 + 0.1 * dice.random().nextDouble());
      if (draw > bestDraw) {
        best = offer;
        bestDraw = draw;
      }
      bestScore = Math.max(bestScore, score);
    }
    return best == null ? Optional.empty() : Optional.of(new Choice(best, bestScore));
  }

  /** Files what a step ran and revealed. */
  Lesson learn(Trail before, View from, Offer offer, Outcome outcome, View to, Coverage.Gain gain) {
    Habit habit = experience.took(offer, from, to, gain);
    if (!outcome.dialog().isEmpty()) {
      habit.dialog = outcome.dialog();
    }
    Trail trail =
        before.then(
            new Trail.Move(outcome.step(), offer, habit.behaviour, from.key, to.differsFrom(from)));
    if (habit.triesIn(from.name) == 0) {
      habit.ventured(!archive.knows(to));
    }
    habit.startsTimer |= offer.kind() != Kind.WAIT && !from.timers.containsAll(to.timers);
    habit.whim = Math.pow(WHIM, dice.random().nextDouble() - 0.5);
    boolean foundNew = archive.see(trail, to) || gain.newCode() > 0;
    habit.judge(to.differsFrom(from), foundNew);
    routes.took(from, offer, to);

    boolean isTimersDoing =
        offer.kind() != Kind.WAIT
            && outcome.timerDelay() > Step.PACE_MILLIS
            && !to.timers.containsAll(from.timers);
    List<Offer> fields = fieldsUsed(offer, from, to);
    fields.forEach(field -> learnValue(field, offer, to, foundNew));
    // What a timer of an earlier step ran says nothing of this one.
    if (!isTimersDoing) {
      learnCode(offer, habit, fields, outcome, gain);
    }
    // A form that the browser refused has not put its button's code to the test.
    boolean wasRefused =
        experience.maySubmit(offer) && gain.functions().isEmpty() && !to.differsFrom(from);
    if (!wasRefused || dice.chance(0.3)) {
      countTry(offer, habit, new Circumstances(before), from);
    }
    if (frontier.reachesChange(gain) && (reachingChanges.add(offer.id()) || foundNew)) {
      archive.keepNearChange(before, from);
    }
    if (foundNew) {
      archive.keepMilestone(trail, to);
    }
    return new Lesson(trail, foundNew);
  }

  private void learnValue(Offer field, Offer taken, View after, boolean foundNew) {
    String value = field.text();
    if (foundNew) {
      values.noteFruitful(field.action().shape(), value);
    }
    // A form that is accepted goes away, or is emptied for the next entry.
    boolean isStillFilled =
        after.find(other -> other.id().equals(field.id()) && !other.text().isEmpty()).isPresent();
    if (taken.kind() != Kind.TYPE && !taken.givesUp() && !isStillFilled) {
      values.noteAccepted(field.action().shape(), value);
    }
  }

  /** Ties the code that a step ran to its action, and to the fields that it used. */
  private void learnCode(
      Offer offer, Habit habit, List<Offer> fields, Outcome outcome, Coverage.Gain gain) {
    boolean assertionFailed =
        outcome.faults().stream().anyMatch(fault -> fault.type() == Fault.Type.ASSERTION);
    habit.reads.addAll(outcome.survey().fieldsRead());
    frontier.ran(
        Stream.concat(Stream.of(habit.behaviour), fields.stream().map(Offer::role)).toList(),
        gain,
        assertionFailed);
    clues.learn(
        offer.family(),
        Stream.concat(Stream.of(offer), fields.stream())
            .map(used -> used.action().shape())
            .toList(),
        gain);
  }

  private void countTry(Offer offer, Habit habit, Circumstances then, View view) {
    Set<String> enablers = frontier.prospectOf(habit.behaviour).enablers();
    Stream.of(then.done, then.recent, then.doneTo(offer), view.facts()).forEach(habit::count);
    habit.count(List.of(view.name, then.courseOf(habit, enablers, "")));
    habit.count(
        then.done.stream().filter(enablers::contains).map(enabler -> enabler + view.name).toList());
  }

  /** The text fields that the application read in a step, or that the step sent as a form. */
  private static List<Offer> fieldsUsed(Offer offer, View from, View to) {
    String form =
        offer.kind() == Kind.CLICK && offer.action().form().startsWith("form")
            ? offer.action().form()
            : null;
    return from.offers.stream()
        .filter(other -> other.kind() == Kind.TYPE)
        .filter(
            other ->
                other.action().form().equals(form)
                    || to.survey.fieldsRead().contains(other.action().shape()))
        .toList();
  }
}
