package dev.holdfast.cli;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.pipeline.Budget;
import dev.holdfast.core.pipeline.Effort;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs workers. */
final class EffortOptions {
  /** Each worker may take a gigabyte of memory. */
  private static final int MOST_JOBS_BY_DEFAULT = 4;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "How long to work, such as 30s or 5m.")
  private @Nullable Duration budget;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "JVMs to run at once (default: one for each core, up to 4).")
  private int jobs = Math.min(MOST_JOBS_BY_DEFAULT, Runtime.getRuntime().availableProcessors());

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed of every random choice (default: 0).")
  private long seed;

  /** The effort, with its budget starting now. */
  Effort start(Duration defaultBudget) {
    if (jobs < 1) {
      throw new BadInput("--jobs cannot be " + jobs + ".", "Give it 1 or more.");
    }
    if (budget != null && budget.isZero()) {
      throw new BadInput("--budget leaves no time.", "Give it a time such as 30s.");
    }
    return new Effort(Budget.fromNow(budget == null ? defaultBudget : budget), jobs, seed);
  }
}
