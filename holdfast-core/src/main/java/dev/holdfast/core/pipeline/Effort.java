package dev.holdfast.core.pipeline;

import dev.holdfast.core.shard.Split;

/** How long to work, in how many JVMs at once, from which seed, and on which share. */
public record Effort(Budget budget, int jobs, long seed, Split split) {
  public Effort(Budget budget, int jobs, long seed) {
    this(budget, jobs, seed, new Split.Whole());
  }

  /** The same, with its budget starting now. */
  public Effort restarted() {
    return new Effort(Budget.fromNow(budget.length()), jobs, seed, split);
  }

  public Effort split(Split how) {
    return new Effort(budget, jobs, seed, how);
  }
}
