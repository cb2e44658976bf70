package dev.holdfast.explore.build;

import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.source.Literals;
import org.jspecify.annotations.Nullable;

/** A Scenario that has run, and the classes of the objects that its steps gave. */
public class Specimen {
  public final Scenario scenario;

  /** Null where a step gave a literal, or nothing. */
  public final @Nullable Class<?>[] classes;

  /** How many of its steps ended normally: all, or all but the last. */
  public final int completed;

  public Specimen(Run run) {
    completed = run.completed();
    scenario =
        completed + 1 < run.scenario.size()
            ? new Scenario(run.scenario.steps.subList(0, completed + 1))
            : run.scenario;
    classes = new Class<?>[scenario.size()];
    for (int i = 0; i < completed; i++) {
      Object value = run.value(i);
      classes[i] =
          value == null || scenario.step(i).op instanceof Literal || Literals.isPlain(value)
              ? null
              : value.getClass();
    }
  }

  public boolean threw() {
    return completed < scenario.size();
  }
}
