package dev.holdfast.worker.render;

import org.jspecify.annotations.Nullable;

/** How the user wants a test's expected values compared. */
public final class Comparison {
  public static final Comparison EXACT = new Comparison(0, null);

  /** For floating-point numbers. */
  final double tolerance;

  /** A {@code BiPredicate} of the expected and the actual value, which replaces equality. */
  final @Nullable String predicateClass;

  public Comparison(double tolerance, @Nullable String predicateClass) {
    this.tolerance = tolerance;
    this.predicateClass = predicateClass;
  }
}
