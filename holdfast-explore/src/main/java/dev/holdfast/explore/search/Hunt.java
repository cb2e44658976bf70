package dev.holdfast.explore.search;

import dev.holdfast.explore.build.Move;
import dev.holdfast.explore.build.Sketch;
import dev.holdfast.explore.values.Dice;
import dev.holdfast.worker.mutate.Mutants;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs a subject's surviving mutants where a Scenario infects them, and pins those that show. */
final class Hunt {
  static final int MOST_FAILED_PINS = 5;

  /** A mutant is tried on every infection at first, and then less and less often. */
  private static final int EAGER_TRIES = 6;

  private static final int EAGER_TRIES_ON_NEW_PATHS = 150;

  private static final int EAGER_QUESTIONS = 50;
  private static final int MOST_QUESTIONS = 6;

  final List<Prey> all = new ArrayList<>();

  /** Those that were infected, and may still be open. */
  final List<Prey> infected = new ArrayList<>();

  private final Subject subject;
  private final Tracker tracker;
  private final Dice dice;
  private final Pins pins;
  private final @Nullable Prey[] byId;
  private final int firstId;

  Hunt(Subject subject, Workshop shop, Coverage coverage) {
    this.subject = subject;
    tracker = shop.tracker;
    dice = subject.values.dice;
    Mutants.all().stream()
        .filter(mutant -> subject.owns(mutant.method) && !subject.isCovered(mutant.line))
        .filter(
            mutant -> subject.vicinity == null || !subject.vicinity.tests.exposed.contains(mutant))
        .map(Prey::new)
        .forEach(all::add);
    firstId = all.isEmpty() ? 0 : all.get(0).mutant.id;
    byId = new Prey[all.isEmpty() ? 0 : all.get(all.size() - 1).mutant.id - firstId + 1];
    all.forEach(prey -> byId[prey.mutant.id - firstId] = prey);
    pins = new Pins(subject, shop, coverage, mutant -> preyOf(mutant.id));
  }

  Pins pins() {
    return pins;
  }

  /** Only one subject's mutants are watched at a time. */
  void watch(boolean watched) {
    all.forEach(prey -> Mutants.watch(prey.mutant, watched && prey.isOpen()));
  }

  private @Nullable Prey preyOf(int id) {
    return id >= firstId && id - firstId < byId.length ? byId[id - firstId] : null;
  }

  /** Tries some of the mutants that the entry's run infected. */
  void pursue(Entry entry, Run real, int[] ids, boolean isNewPath, @Nullable Goal goal) {
    for (int id : ids) {
      Prey prey = preyOf(id);
      if (prey == null || !prey.isOpen() || entry.isNoisy) {
        continue;
      }
      int odds =
          1 + prey.tries * prey.reluctance / (isNewPath ? EAGER_TRIES_ON_NEW_PATHS : EAGER_TRIES);
      if (prey == goal || dice.oneIn(odds)) {
        if (prey.arrivals.isEmpty()) {
          infected.add(prey);
        }
        prey.arrivals.offer(entry, dice);
        prey.tries += prey == goal ? 0 : 1;
        attack(prey, entry, real, isNewPath);
      }
    }
  }

  private void attack(Prey prey, Entry entry, Run real, boolean isNewPath) {
    Difference difference = Difference.between(real, tracker.runWith(prey.mutant, entry));
    if (difference == null) {
      return;
    } else if (difference.isVisible && !isSteady(Edits.upTo(entry.scenario, difference.step))) {
      entry.isNoisy = true;
    } else if (difference.isVisible) {
      pinVisible(prey, Edits.upTo(entry.scenario, difference.step));
    } else {
      if (prey.nearest == null || entry.cost <= prey.nearest.cost + 16 || dice.oneIn(8)) {
        prey.nearest = entry;
        prey.differingStep = difference.step;
      }
      // Listing facts is slow, so it is done at the 1st, 16th, 256th... difference.
      int count = ++prey.hiddenDifferences;
      if (Integer.bitCount(count) == 1 && Integer.numberOfTrailingZeros(count) % 4 == 0) {
        pinHidden(prey, entry.scenario);
      }
      if (prey.isOpen() && (isNewPath || dice.oneIn(1 + count / EAGER_QUESTIONS))) {
        question(prey, entry, difference.step);
      }
    }
    Mutants.watch(prey.mutant, prey.isOpen());
  }

  /** Asks the object that differs a few things, which is far quicker than to list its facts. */
  private void question(Prey prey, Entry entry, int object) {
    Class<?> type = object < 0 ? null : entry.classes[object];
    List<Move> questions =
        type == null ? Collections.emptyList() : subject.catalog.questionsTo(type);
    Sketch sketch = new Sketch(entry, entry.completed);
    for (int i = 0; i < Math.min(questions.size(), MOST_QUESTIONS); i++) {
      Move question = subject.builder.lucky(questions);
      if (question != null) {
        int answer = subject.builder.call(question, object, sketch);
        Class<?> answerType = sketch.classOf(answer);
        List<Move> further =
            answerType == null || dice.oneIn(2)
                ? Collections.emptyList()
                : subject.catalog.questionsTo(answerType);
        Optional.ofNullable(further.isEmpty() ? null : subject.builder.lucky(further))
            .ifPresent(next -> subject.builder.call(next, answer, sketch));
      }
    }
    if (sketch.size() == entry.completed) {
      return;
    }
    Run real = tracker.run(sketch.finish(), Tracker.FUEL);
    Entry asked = new Entry(real, tracker);
    Difference difference =
        tracker.fault() != null
            ? null
            : Difference.between(real, tracker.runWith(prey.mutant, asked));
    if (difference != null && difference.isVisible && difference.step < asked.completed) {
      pinHidden(prey, entry.scenario);
      if (prey.isOpen()) {
        pinVisible(prey, Edits.upTo(asked.scenario, difference.step));
      }
    }
  }

  private void pinVisible(Prey prey, Scenario scenario) {
    Predicate<Scenario> shows =
        candidate -> {
          Difference difference = differenceIn(candidate, prey);
          return difference != null
              && difference.isVisible
              && difference.step == candidate.actIndex()
              && isSteady(candidate);
        };
    if (pins.canEnd(scenario) && shows.test(scenario)) {
      pins.pin(Trimmer.trim(subject, scenario, shows), prey);
      prey.failedPins += prey.exposures == 0 ? 1 : 0;
    }
  }

  private void pinHidden(Prey prey, Scenario scenario) {
    if (!pins.canEnd(scenario) || !pins.accessorsShow(scenario, prey.mutant)) {
      return;
    }
    Predicate<Scenario> differs = candidate -> differenceIn(candidate, prey) != null;
    Scenario trimmed = Trimmer.trim(subject, scenario, differs);
    if (!pins.accessorsShow(trimmed, prey.mutant)) {
      trimmed =
          Trimmer.trim(
              subject, scenario, differs.and(each -> pins.accessorsShow(each, prey.mutant)));
    }
    pins.pin(trimmed, prey);
  }

  /** Identity hash codes, for one, differ with no mutant's help. */
  private boolean isSteady(Scenario scenario) {
    Difference noise =
        Difference.between(
            tracker.run(scenario, Tracker.FUEL), tracker.run(scenario, Tracker.FUEL));
    return noise == null || !noise.isVisible;
  }

  private @Nullable Difference differenceIn(Scenario scenario, Prey prey) {
    Run real = tracker.run(scenario, Tracker.FUEL);
    return pins.couldBeTest(real)
        ? Difference.between(real, tracker.runWith(prey.mutant, new Entry(real, tracker)))
        : null;
  }
}
