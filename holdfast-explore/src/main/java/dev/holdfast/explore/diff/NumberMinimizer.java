package dev.holdfast.explore.diff;

import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Bisects the numbers of a Scenario towards zero. A loop that is merely long for a large number
 * then only just exceeds its limit, and a higher limit tells it from an endless one.
 */
final class NumberMinimizer {
  private static final int SMALL_NUMBER = 1_000;

  private NumberMinimizer() {}

  static boolean hasLargeNumber(Scenario scenario) {
    return scenario.steps.stream()
        .map(NumberMinimizer::getNumber)
        .anyMatch(number -> number != null && Math.abs(number.doubleValue()) > SMALL_NUMBER);
  }

  /** {@code scenario} must pass {@code predicate}, and so does the result. */
  static Scenario minimize(Scenario scenario, Predicate<Scenario> predicate) {
    Scenario smallest = scenario;
    for (int index = 0; index < scenario.size(); index++) {
      Number number = getNumber(scenario.step(index));
      long failing = 0;
      long passing = number == null ? 0 : number.longValue();
      while (number != null && (passing - failing) / 2 != 0) {
        long middle = failing + (passing - failing) / 2;
        Object value = Literals.convert(middle, Types.unbox(number.getClass()));
        Scenario candidate =
            value == null ? null : smallest.replacing(index, new Step(new Literal(value)));
        if (candidate != null && predicate.test(candidate)) {
          smallest = candidate;
          passing = middle;
        } else {
          failing = middle;
        }
      }
    }
    return smallest;
  }

  private static @Nullable Number getNumber(Step step) {
    Object value = step.op instanceof Literal ? ((Literal) step.op).value : null;
    return value instanceof Number && Literals.isPlain(value) ? (Number) value : null;
  }
}
