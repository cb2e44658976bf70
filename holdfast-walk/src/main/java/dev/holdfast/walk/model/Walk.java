package dev.holdfast.walk.model;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Steps from the starting page, with the seed of the page's random numbers. */
public record Walk(int seed, List<Step> steps) {
  public Walk {
    steps = List.copyOf(steps);
  }

  /** Whether this is the other walk, or goes on from it. */
  public boolean beginsWith(Walk other) {
    return seed == other.seed
        && steps.size() >= other.steps.size()
        && steps.subList(0, other.steps.size()).equals(other.steps);
  }

  public Walk with(List<Step> others) {
    return new Walk(seed, others);
  }

  /** Masks the page's own words in the steps' targets. Typed values are the walker's. */
  public Walk maskTargets(UnaryOperator<String> mask) {
    return new Walk(
        seed,
        steps.stream()
            .map(
                step ->
                    step.withTargets(maskTarget(step.target(), mask), maskTarget(step.to(), mask)))
            .toList());
  }

  private static @Nullable Target maskTarget(@Nullable Target target, UnaryOperator<String> mask) {
    return target == null ? null : target.mask(mask);
  }
}
