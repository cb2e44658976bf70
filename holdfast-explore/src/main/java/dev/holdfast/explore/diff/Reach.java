package dev.holdfast.explore.diff;

import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * How much of some changed methods the compared Scenarios have run. Each replaces the one before.
 */
public final class Reach implements Message {
  private static final long serialVersionUID = 1L;

  public final String className;

  /**
   * By method that was entered, the lines with a branch that was never taken. 0 is an unknown line.
   */
  public final Map<String, Set<Integer>> openLines = new TreeMap<>();

  public final long compared;

  /** By {@link CoverageGoal#id}. */
  public final BitSet reachedGoals = new BitSet();

  /** The class path resources that either build has looked up. */
  public final Set<String> requestedResources = new TreeSet<>();

  Reach(Aim aim, BitSet slots, long compared) {
    className = aim.className;
    this.compared = compared;
    slots.stream()
        .mapToObj(id -> Sites.slot(id).method.toString())
        .filter(aim.changed::contains)
        .forEach(method -> openLines.put(method, new TreeSet<>()));
    for (int id = slots.nextClearBit(0); id < Sites.slotCount(); id = slots.nextClearBit(id + 1)) {
      Slot slot = Sites.slot(id);
      Set<Integer> lines =
          slot.kind == Slot.Kind.BRANCH && slot.method.owner.startsWith(className)
              ? openLines.get(slot.method.toString())
              : null;
      if (lines != null) {
        lines.add(slot.line);
      }
    }
  }
}
