package dev.holdfast.explore.search;

import dev.holdfast.worker.mutate.Mutant;

/** What the search knows of one mutant. It is open until a test exposes it. */
final class Prey extends Goal {
  final Mutant mutant;

  /** Changes that are seldom real regressions get a smaller share of the runs. */
  final int reluctance;

  int tries;

  /** How often it changed an object's state and no result. {@link #nearest} is such a run. */
  int hiddenDifferences;

  /** The step of {@link #nearest} whose object differed. */
  int differingStep;

  int failedPins;

  /** How many drafts expose it. */
  int exposures;

  Prey(Mutant mutant) {
    super(mutant.method);
    this.mutant = mutant;
    reluctance =
        mutant.kind == Mutant.Kind.FIXED_CONDITION || mutant.kind == Mutant.Kind.OTHER_CONSTANT
            ? 4
            : 1;
  }

  @Override
  boolean isOpen() {
    return exposures == 0 && failedPins < Hunt.MOST_FAILED_PINS;
  }
}
