package dev.holdfast.walk.page;

import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A walk taken again, up to the step at which a fault shows.
 *
 * @param taken the steps that could be taken, as they were
 * @param fault the fault that was looked for, if it showed
 * @param missing the step that ended a faithful walk because a person could not take it
 * @param isPageLost whether the page could take no more steps at the end
 * @param others the other faults on the way
 */
public record Rerun(
    List<Step> taken,
    @Nullable Fault fault,
    @Nullable Step missing,
    boolean isPageLost,
    List<Fault> others) {
  public static Rerun of(Driver driver, Walk walk, Pace pace, Predicate<Fault> wanted) {
    List<Step> taken = new ArrayList<>();
    Outcome last = driver.restart(walk.seed(), pace, false);
    List<Fault> faults = new ArrayList<>(last.faults());
    Step missing = null;
    for (Step step : walk.steps()) {
      if (last.lost() || faults.stream().anyMatch(wanted)) {
        break;
      }
      Optional<Outcome> outcome = driver.perform(step, false);
      if (outcome.isPresent()) {
        last = outcome.get();
        taken.add(last.step());
        faults.addAll(last.faults());
      } else if (pace == Pace.FAITHFUL) {
        missing = step;
        break;
      }
    }
    return new Rerun(
        taken,
        faults.stream().filter(wanted).findFirst().orElse(null),
        missing,
        last.lost(),
        faults.stream().filter(wanted.negate()).toList());
  }
}
