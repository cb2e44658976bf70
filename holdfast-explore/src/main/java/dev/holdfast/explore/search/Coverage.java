package dev.holdfast.explore.search;

import dev.holdfast.explore.values.Dice;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The slots of one subject, and the entries that are worth varying for what they reached. */
final class Coverage {
  private static final int MOST_ENTRIES = 4_000;

  final List<Branch> all = new ArrayList<>();
  final List<Entry> corpus = new ArrayList<>();

  /** The decisions that were reached, and may still be open. */
  final List<Decision> frontier = new ArrayList<>();

  private final @Nullable Branch[] bySlot;
  private final int firstSlot;
  private final Dice dice;

  /** By edge, a bit for each order of magnitude of its count that some run had. */
  private final byte[] countsSeen = new byte[Tracker.EDGES];

  private int witnessed;

  Coverage(Subject subject) {
    dice = subject.values.dice;
    Map<Integer, Decision> decisions = new HashMap<>();
    for (int id = 0; id < Sites.slotCount(); id++) {
      Slot slot = Sites.slot(id);
      if (subject.owns(slot.method) && !slot.method.name.equals("<clinit>")) {
        Decision decision =
            decisions.computeIfAbsent(id - slot.rank, first -> new Decision(slot.method));
        decision.open++;
        all.add(new Branch(id, decision, subject.isCovered(slot.line)));
      }
    }
    firstSlot = all.isEmpty() ? 0 : all.get(0).slot;
    bySlot = new Branch[all.isEmpty() ? 0 : all.get(all.size() - 1).slot - firstSlot + 1];
    all.forEach(branch -> bySlot[branch.slot - firstSlot] = branch);
  }

  void followedBy(Tracker tracker) {
    tracker.follow(bySlot, firstSlot);
  }

  /** How many slots have a witness. */
  int witnessed() {
    return witnessed;
  }

  /** Takes what the tracker's latest run reached. True if that was new in any way. */
  boolean absorb(Entry entry, Tracker tracker) {
    boolean isNew = hasNewEdges(tracker);
    for (int i = 0; i < tracker.reached.size(); i++) {
      Branch branch = tracker.reached.get(i);
      if (branch.witness == null) {
        isNew = true;
        witnessed++;
        branch.decision.open--;
        branch.decision.effort = 0;
        branch.witness = entry;
      } else if (entry.cost < branch.witness.cost) {
        branch.witness = entry;
      }
      approach(branch.decision, entry);
    }
    if (isNew) {
      keep(entry, tracker);
    }
    return isNew;
  }

  /** A crash is no witness, but may be one step from a run that would be. */
  void absorbCrash(Entry entry, Tracker tracker) {
    boolean isNew = false;
    for (Branch branch : tracker.reached) {
      isNew |= branch.witness == null && !branch.wasReachedByCrash;
      branch.wasReachedByCrash = true;
    }
    if (isNew) {
      keep(entry, tracker);
    }
  }

  private void approach(Decision decision, Entry entry) {
    Entry nearest = decision.nearest;
    if (decision.open == 0 || decision.latestGap > decision.gap) {
      return;
    }
    // Wandering among equals finds a way off a plateau.
    if (nearest == null
        || decision.latestGap < decision.gap
        || entry.cost <= nearest.cost + dice.below(12) - 6) {
      decision.effort =
          decision.latestGap < decision.gap ? decision.effort * 3 / 4 : decision.effort;
      decision.gap = decision.latestGap;
      decision.nearest = entry;
    }
  }

  private void keep(Entry entry, Tracker tracker) {
    if (corpus.size() < MOST_ENTRIES) {
      corpus.add(entry);
    } else {
      corpus.set(dice.below(MOST_ENTRIES), entry);
    }
    for (Branch branch : tracker.reached) {
      if (branch.decision.arrivals.isEmpty()) {
        frontier.add(branch.decision);
      }
      branch.decision.arrivals.offer(entry, dice);
    }
  }

  private boolean hasNewEdges(Tracker tracker) {
    boolean isNew = false;
    for (int i = 0; i < tracker.edgeCount; i++) {
      int edge = tracker.edges[i];
      int count = tracker.edgeCounts[edge];
      int bit = count < 4 ? 1 << (count - 1) : count < 8 ? 8 : count < 32 ? 16 : 32;
      isNew |= (countsSeen[edge] & bit) == 0;
      countsSeen[edge] |= (byte) bit;
    }
    return isNew;
  }
}
