package dev.holdfast.core.facts;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What the last walk of one site saw.
 *
 * @param time when it ended, in epoch milliseconds
 * @param views the first is where every walk begins
 */
public record WalkFacts(
    long time, String start, List<View> views, List<Move> moves, List<Fault> faults) {

  /** A copy with {@code mapper} applied to the URLs, steps and messages. */
  public WalkFacts mapText(UnaryOperator<String> mapper) {
    return new WalkFacts(
        time,
        mapper.apply(start),
        views.stream().map(view -> new View(mapper.apply(view.path()), view.screenshot())).toList(),
        moves.stream()
            .map(move -> new Move(move.from(), move.to(), mapper.apply(move.step())))
            .toList(),
        faults.stream()
            .map(
                fault ->
                    new Fault(
                        mapper.apply(fault.message()),
                        fault.steps().stream().map(mapper).toList(),
                        fault.replay(),
                        fault.screenshot()))
            .toList());
  }

  /**
   * The states of a page that offer the same kinds of control.
   *
   * @param screenshot a PNG in Base64, or empty
   */
  public record View(String path, String screenshot) {}

  /** The first step that led from one view to another, which are given by their indexes. */
  public record Move(int from, int to, String step) {}

  /**
   * @param screenshot a PNG in Base64, or empty
   */
  public record Fault(String message, List<String> steps, String replay, String screenshot) {}
}
