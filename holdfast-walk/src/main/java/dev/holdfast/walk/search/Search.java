package dev.holdfast.walk.search;

import dev.holdfast.walk.Budget;
import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Walk;
import dev.holdfast.walk.page.Coverage;
import dev.holdfast.walk.page.Driver;
import dev.holdfast.walk.page.Outcome;
import dev.holdfast.walk.page.Pace;
import dev.holdfast.walk.page.Script;
import dev.holdfast.walk.values.Clues;
import dev.holdfast.walk.values.Values;
import dev.holdfast.worker.walk.Dice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Walks on from promising states until the budget is spent, and hands each new fault to triage. */
public final class Search {
  /** How many steps a walk goes on for after the last that found anything. */
  private static final int PATIENCE = 30;

  private static final int LONG_PATIENCE = 90;
  private static final int LONGEST_WALK = 150;

  /** How often, in choices, a walk asks whether a new one would do better. */
  private static final int SECOND_THOUGHTS = 4;

  private static final double SHARE_FOR_SEEDS = 0.4;

  private final Driver driver;
  private final Budget budget;
  private final Dice dice;
  private final Triage triage;
  private final Guide guide;
  private final Atlas atlas;
  private final Tactics tactics;
  private final Map<Walk, List<Seeds.Landmark>> fruitful = new LinkedHashMap<>();
  private final Set<Script.Span> functionsRun = new HashSet<>();

  private Trail latest = new Trail(0);
  private long walks;
  private Consumer<String> log = line -> {};

  /**
   * @param isChanged tells the functions that walks should keep near
   */
  public Search(
      Driver driver, Budget budget, Dice dice, Triage triage, Predicate<Script.Span> isChanged) {
    this.driver = driver;
    this.budget = budget;
    this.dice = dice;
    this.triage = triage;
    atlas = new Atlas(driver);
    Clues clues = new Clues(dice, driver.coverage().scripts());
    Values values = new Values(dice, clues, driver::words);
    guide = new Guide(dice, clues, values, isChanged);
    tactics = new Tactics(dice, values, guide);
  }

  /** Has each walk and step described as it is taken. */
  public void logTo(Consumer<String> lines) {
    log = lines;
  }

  /** Follows the walks of an earlier run, then searches. */
  public void run(List<Walk> seeds, Runnable afterEachWalk) {
    for (Walk seed : seeds) {
      if (budget.spent() < SHARE_FOR_SEEDS) {
        retrace(seed);
      }
    }
    do {
      Episode episode = new Episode(guide.nextStart());
      episode.wander();
      episode.finish();
      afterEachWalk.run();
    } while (budget.allowsSearching());
  }

  public Seeds seeds() {
    return Seeds.of(fruitful);
  }

  /** The walk that was last under way. */
  public Walk latestWalk() {
    return latest.walk();
  }

  public long walks() {
    return walks;
  }

  public Atlas atlas() {
    return atlas;
  }

  public int views() {
    return guide.archive.views();
  }

  public boolean reachedChangedCode() {
    return guide.frontier.hasReachedChange();
  }

  private void retrace(Walk walk) {
    Episode episode = new Episode(new Trail(walk.seed()));
    walk.steps().forEach(step -> episode.take(Offer.takenBy(step), step));
    episode.finish();
  }

  /** One walk: back to a known state, then onward. */
  private final class Episode implements Tactics.Walker {
    private final int patience = dice.chance(0.1) ? LONG_PATIENCE : PATIENCE;
    private final List<Fault> faults = new ArrayList<>();
    private Trail trail;
    private View view;
    private long timerDelay;
    private int fruitless;
    private boolean lost;

    Episode(Trail from) {
      walks++;
      trail = new Trail(from.seed);
      Outcome outcome = driver.restart(from.seed, Pace.BRISK, from.length == 0);
      note(outcome);
      for (Trail.Move move : from.moves()) {
        Optional<Outcome> done = isOver() ? Optional.empty() : driver.perform(move.step(), false);
        if (done.isPresent()) {
          trail = trail.then(move.doneAs(done.get().step()));
          note(done.get());
        }
      }
      view = new View(from.length == 0 ? outcome.survey() : driver.survey());

      log.accept("Walk " + walks + ", after " + trail.length + " known steps");
      driver.measure();
      guide.routes.begin(trail, view);
      guide.archive.see(trail, view);
      atlas.see(view);
    }

    @Override
    public View view() {
      return view;
    }

    @Override
    public Optional<Offer> choose(List<Offer> offers) {
      return guide.choose(offers, trail, view).map(Guide.Choice::offer);
    }

    void wander() {
      if (view.offers.isEmpty()) {
        budget.countStep();
      }
      // A long walk tries much together, but what it finds takes long to shrink.
      long latestEnd = budget.steps() + 3 * patience / 2;
      for (int choices = 1;
          !isOver() && fruitless < patience && budget.steps() < latestEnd;
          choices++) {
        Guide.Choice choice = guide.choose(view.offers, trail, view).orElse(null);
        if (choice == null
            || (choices % SECOND_THOUGHTS == 0 && guide.bestElsewhere() > 1.3 * choice.score())) {
          return;
        }
        long before = budget.steps();
        tactics.carryOut(choice.offer(), this);
        if (budget.steps() == before) {
          budget.countStep();
          guide.experience.missed(choice.offer());
        }
      }
    }

    @Override
    public boolean take(Offer offer, Step step) {
      if (isOver()) {
        return false;
      }
      budget.countStep();
      fruitless++;
      Outcome outcome = driver.perform(step, true).orElse(null);
      if (outcome == null) {
        guide.experience.missed(offer);
        return false;
      }
      log.accept("  " + outcome.step().describe());
      View from = view;
      view = new View(outcome.survey());
      Coverage.Gain gain = driver.measure();
      Guide.Lesson lesson = guide.learn(trail, from, offer, outcome, view, gain);
      trail = lesson.trail();
      if (lesson.foundNew()) {
        fruitful.put(
            trail.walk(),
            gain.functions().stream().filter(functionsRun::add).map(Seeds.Landmark::of).toList());
        fruitless = 0;
      }
      note(outcome);
      if (lost && outcome.faults().stream().anyMatch(triage::isConfirmed)) {
        guide.experience.shun(offer);
      }
      if (driver.isStoppedByBlockedWrite()) {
        guide.experience.missed(offer);
      }
      atlas.took(from, outcome.step(), view);
      return !isOver();
    }

    private void note(Outcome outcome) {
      latest = trail;
      lost = outcome.lost();
      timerDelay = outcome.timerDelay();
      outcome.faults().stream().filter(triage::isNew).forEach(faults::add);
    }

    private boolean isOver() {
      return lost || !faults.isEmpty() || trail.length >= LONGEST_WALK || !budget.allowsSearching();
    }

    /** Has any new fault shrunk, which also shows a short way to where it happened. */
    void finish() {
      for (Fault fault : faults) {
        triage
            .examine(fault, trail, timerDelay, guide)
            .filter(
                walk ->
                    walk.steps().size() > 2
                        && walk.steps().size() + 2 < trail.length
                        && fault.type() != Fault.Type.HANG
                        && budget.allowsSearching())
            .ifPresent(Search.this::retrace);
        if (lost && triage.isConfirmed(fault)) {
          trail.latest(1).forEach(move -> guide.experience.shun(move.offer()));
        }
      }
    }
  }
}
