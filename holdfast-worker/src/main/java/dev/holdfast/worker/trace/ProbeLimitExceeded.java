package dev.holdfast.worker.trace;

/**
 * Ends one call that exceeds {@link Trace#limitProbes}. Unlike {@link Runaway}, the trace goes on.
 */
final class ProbeLimitExceeded extends Error {
  private static final long serialVersionUID = 1L;

  ProbeLimitExceeded() {
    super("Holdfast stopped an accessor that made too many calls", null, false, false);
  }
}
