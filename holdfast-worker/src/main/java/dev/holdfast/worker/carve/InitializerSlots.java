package dev.holdfast.worker.carve;

import dev.holdfast.worker.effects.Script;
import dev.holdfast.worker.effects.World;
import dev.holdfast.worker.protocol.ReplayReport;
import dev.holdfast.worker.trace.Sites;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reports the slots that static initializers reach: any test that uses the class runs them too. */
final class InitializerSlots {
  private static final class OpenInitializer {
    final BitSet slots = new BitSet();
    final Supplier<Script> script = World.follow();
  }

  private final ReplayReport report;
  private final Deque<OpenInitializer> open = new ArrayDeque<>();

  InitializerSlots(ReplayReport report) {
    this.report = report;
  }

  void onStart() {
    open.push(new OpenInitializer());
  }

  void onSlot(int slot) {
    if (!open.isEmpty()) {
      open.element().slots.set(slot);
    }
  }

  void onEnd(String className) {
    OpenInitializer ended = open.poll();
    if (ended == null || ended.slots.isEmpty()) {
      return;
    }
    Set<Long> slotIds =
        Arrays.stream(Sites.stableIds(ended.slots)).boxed().collect(Collectors.toSet());
    report.initializerSlots.addAll(slotIds);
    // In a test, an initializer that reads external input may take other branches.
    if (!ended.script.get().hasExternalInput()) {
      report.slotsByInitializer.putIfAbsent(className, slotIds);
      if (!open.isEmpty()) {
        open.element().slots.or(ended.slots);
      }
    }
  }
}
