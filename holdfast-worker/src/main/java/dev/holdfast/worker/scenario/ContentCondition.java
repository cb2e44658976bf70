package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.content.ContentPattern;
import dev.holdfast.worker.source.Conditions;
import dev.holdfast.worker.source.Expr;

/** Renders the {@link ContentPattern} of one observed value as Java that needs no runtime. */
@FunctionalInterface
public interface ContentCondition {
  ContentCondition NONE = (pattern, actual, conditions) -> {};

  /**
   * @param pattern the observed value's pattern, or a generalization of it
   */
  void render(ContentPattern pattern, Expr actual, Conditions conditions);
}
