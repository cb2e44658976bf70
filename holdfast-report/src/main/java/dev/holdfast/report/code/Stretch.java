package dev.holdfast.report.code;

import dev.holdfast.core.facts.Ids;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The code that runs from a slot to the next condition, or to the method's end.
 *
 * @param opening its lines up to the first instruction that may throw
 * @param next the slots of the condition that it ends in
 */
public record Stretch(long slot, Set<Integer> opening, Set<Integer> lines, List<Long> next) {

  /** The lines that may have run, given all that a run reached. It must have reached this slot. */
  public Set<Integer> linesRun(Ids reached) {
    return next.isEmpty() || next.stream().anyMatch(reached::contains) ? lines : opening;
  }

  /**
   * The lines that ran even if the run threw exceptions.
   *
   * @param stretches all of this method's, since another may have led to the next condition
   */
  public Set<Integer> findCertainLines(Ids reached, List<Stretch> stretches) {
    if (opening.size() == lines.size() || next.stream().noneMatch(reached::contains)) {
      return opening;
    }
    Set<Integer> certain = new HashSet<>(lines);
    stretches.stream()
        .filter(other -> other.next.equals(next) && reached.contains(other.slot))
        .forEach(other -> certain.retainAll(other.lines));
    certain.addAll(opening);
    return certain;
  }
}
