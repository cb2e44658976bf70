package dev.holdfast.walk.search;

import dev.holdfast.walk.Budget;
import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Target;
import dev.holdfast.walk.model.Walk;
import dev.holdfast.walk.page.Driver;
import dev.holdfast.walk.page.Pace;
import dev.holdfast.walk.page.Rerun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Takes each fault once: shrinks the walk that led to it, confirms it, and passes it on. */
public final class Triage {

  /** How often a fault that would not show again is given another chance. */
  private static final int MOST_EXAMINATIONS = 3;

  private final Driver driver;
  private final Budget budget;
  private final Consumer<Confirmed> onConfirmed;
  private final List<Fault> confirmed = new ArrayList<>();
  private final List<Fault> unconfirmed = new ArrayList<>();

  /** A fault that a walk leads to every time. */
  public record Confirmed(Fault fault, Walk walk, Optional<byte[]> screenshot) {}

  public Triage(Driver driver, Budget budget, Consumer<Confirmed> onConfirmed) {
    this.driver = driver;
    this.budget = budget;
    this.onConfirmed = onConfirmed;
  }

  /** The faults that were seen, but never again when their walk was repeated. */
  public List<Fault> unconfirmed() {
    List<Fault> distinct = new ArrayList<>();
    for (Fault fault : unconfirmed) {
      if (Stream.concat(confirmed.stream(), distinct.stream()).noneMatch(fault::isSameAs)) {
        distinct.add(fault);
      }
    }
    return distinct;
  }

  boolean isConfirmed(Fault fault) {
    return confirmed.stream().anyMatch(fault::isSameAs);
  }

  boolean isNew(Fault fault) {
    return !isConfirmed(fault)
        && unconfirmed.stream().filter(fault::isSameAs).count() < MOST_EXAMINATIONS;
  }

  /**
   * @param timerDelay the longest delay among the timers that ran in the last step
   * @return the shortest walk found, if the fault was confirmed
   */
  Optional<Walk> examine(Fault fault, Trail trail, long timerDelay, Guide guide) {
    if (!isNew(fault)) {
      return Optional.empty();
    }
    Walk whole = trail.walk();
    Pace pace = fault.type() == Fault.Type.HANG ? Pace.IMPATIENT : Pace.BRISK;
    Optional<Confirmed> result =
        confirm(fault, whole, shrink(fault, trail, timerDelay, guide, pace));
    // The fault may hang on something that the browser does only when it draws.
    if (result.isEmpty()
        && budget.allowsShrinking()
        && Rerun.of(driver, whole, Pace.FAITHFUL, fault::isSameAs).fault() != null) {
      result = confirm(fault, whole, shrink(fault, trail, timerDelay, guide, Pace.FAITHFUL));
    }
    (result.isPresent() ? confirmed : unconfirmed).add(fault);
    result.ifPresent(onConfirmed);
    return result.map(Confirmed::walk);
  }

  private Walk shrink(Fault fault, Trail trail, long timerDelay, Guide guide, Pace pace) {
    Walk whole = trail.walk();
    Function<List<Step>, Optional<List<Step>>> attempt =
        steps -> {
          List<Step> patient = new ArrayList<>(steps);
          // Steps that only passed the time can go if a wait makes up for them.
          if (timerDelay > Step.PACE_MILLIS) {
            patient.add(Step.waitFor(timerDelay));
          }
          Rerun rerun = Rerun.of(driver, whole.with(patient), pace, fault::isSameAs);
          return rerun.fault() == null ? Optional.empty() : Optional.of(rerun.taken());
        };
    return whole.with(new Shrinking(trail, guide, attempt, budget::allowsShrinking).run());
  }

  private Optional<Confirmed> confirm(Fault fault, Walk whole, Walk walk) {
    // A walk that was shrunk has been repeated once already.
    int runs = fault.type() == Fault.Type.HANG || !walk.equals(whole) ? 1 : 2;
    Walk taken = walk;
    Fault seen = fault;
    for (int run = 0; run < runs; run++) {
      Rerun rerun = Rerun.of(driver, taken, Pace.FAITHFUL, fault::isSameAs);
      if (rerun.fault() == null) {
        return Optional.empty();
      }
      seen = rerun.fault();
      taken = walk.with(rerun.taken());
    }
    Target last =
        taken.steps().isEmpty() ? null : taken.steps().get(taken.steps().size() - 1).target();
    return Optional.of(new Confirmed(seen, taken, driver.screenshot(last)));
  }
}
