package dev.holdfast.explore.search;

import dev.holdfast.worker.generate.RecordedTests;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** The bounds of a search that only varies one class's recorded calls. */
public final class Vicinity {
  final RecordedTests tests;

  private final Set<MethodSite> enteredByRuns;
  private final Set<MethodSite> enteredByTests = new HashSet<>();

  private final BitSet judged = new BitSet();
  private final BitSet outside = new BitSet();

  /**
   * @param enteredByRuns the methods that the recorded runs entered
   */
  public Vicinity(RecordedTests tests, Set<MethodSite> enteredByRuns) {
    this.tests = tests;
    this.enteredByRuns = enteredByRuns;
    tests.slots.stream().forEach(slot -> enteredByTests.add(Sites.slot(slot).method));
  }

  boolean holds(MethodSite method) {
    return method.isPrivate() || enteredByRuns.contains(method) || enteredByTests.contains(method);
  }

  /** Whether the slot is a branch of a method that never ran. That code is for {@code explore}. */
  boolean isLeftAt(int slot) {
    if (!judged.get(slot)) {
      judged.set(slot);
      outside.set(
          slot, Sites.slot(slot).kind == Slot.Kind.BRANCH && !holds(Sites.slot(slot).method));
    }
    return outside.get(slot);
  }
}
