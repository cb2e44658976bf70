package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.Run;

/** One assertion of a test. */
public interface Check {
  /** Asked after the act. Throws whatever the program throws. */
  boolean holds(Run run) throws Throwable;

  /** Whether it holds, with no exception. */
  default boolean passes(Run run) {
    try {
      return holds(run);
    } catch (Throwable e) {
      return false;
    }
  }
}
