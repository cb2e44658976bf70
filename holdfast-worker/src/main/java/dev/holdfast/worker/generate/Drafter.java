package dev.holdfast.worker.generate;

import dev.holdfast.agent.rules.MethodRules;
import dev.holdfast.worker.observe.Observer.Observation;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.render.Comparison;
import dev.holdfast.worker.render.Renderer;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import java.util.BitSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Makes the draft that the controller gets for an observed test. */
public final class Drafter {
  private Drafter() {}

  /** Null if the test would assert nothing. The goals are in addition to its boundaries. */
  public static @Nullable Draft draft(
      Observation observation,
      Class<?> tested,
      String method,
      LongStream goals,
      Access access,
      MethodRules rules,
      Framework framework) {
    Class<?> topLevel = tested;
    while (topLevel.getEnclosingClass() != null) {
      topLevel = topLevel.getEnclosingClass();
    }
    Draft draft = new Draft(access.testPackage, topLevel.getName(), method);
    Comparison comparison = new Comparison(rules.tolerance, rules.comparison);
    if (!Renderer.render(observation.test, new Syntax(access, framework, draft), comparison)) {
      return null;
    }
    if (observation.changesStatics) {
      draft.traits.add(Draft.Trait.CHANGES_STATICS);
    }
    if (observation.usesFonts) {
      draft.traits.add(Draft.Trait.USES_FONTS);
    }
    draft.hadException = observation.hadException;
    draft.branches = branchesIn(observation.slots);
    draft.entries = entriesIn(observation.slots);
    draft.goals =
        LongStream.concat(goals, stableIds(observation.actSlots, Slot.Kind.BOUNDARY)).toArray();
    return draft;
  }

  public static long[] branchesIn(BitSet slots) {
    return stableIds(slots, Slot.Kind.BRANCH).toArray();
  }

  static long[] entriesIn(BitSet slots) {
    return stableIds(slots, Slot.Kind.ENTRY).toArray();
  }

  private static LongStream stableIds(BitSet slots, Slot.Kind kind) {
    return slots.stream()
        .mapToObj(Sites::slot)
        .filter(slot -> slot.kind == kind)
        .mapToLong(slot -> slot.stableId);
  }
}
