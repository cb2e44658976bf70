package dev.holdfast.worker.carve;

import dev.holdfast.agent.recording.MethodCoverage;
import dev.holdfast.agent.recording.Recording;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.RecordedSlots;
import dev.holdfast.worker.trace.Slot;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.tree.ClassNode;

/** The slots that one recorded run reached, and that its replays should reach again. */
public final class ExpectedSlots {
  /** The stable ids of the slots that the agent left to a replay of main. */
  final Set<Long> deferredIds = new HashSet<>();

  /** Whether that includes the first call of a method that the agent could have captured. */
  boolean hasDeferredMethod;

  private final Map<Long, String> classNamesById = new HashMap<>();
  private final Set<Long> probedBranchIds = new HashSet<>();
  private final Rules agentRules;

  /** Whether a method that the agent's rules include, and that has no coverage, never ran. */
  private boolean hasAllEntries;

  public ExpectedSlots(Recording recording, ClassPath classPath, Predicate<String> isIncluded) {
    agentRules = recording.rules();
    hasAllEntries = recording.hasCoverage() && recording.failures().isEmpty();
    Map<String, ClassNode> classes = new HashMap<>();
    for (MethodCoverage method : recording.getCoverage()) {
      ClassPath.ClassFile file =
          isIncluded.test(method.owner) ? classPath.find(method.owner) : null;
      if (file != null) {
        ClassNode type =
            classes.computeIfAbsent(method.owner, name -> RecordedSlots.parseClass(file.bytes));
        RecordedSlots slots = new RecordedSlots(type, method);
        slots.getSlotIds(method.hits).forEach(id -> classNamesById.put(id, method.owner));
        slots.getSlotIds(method.deferredHits).forEach(deferredIds::add);
        hasDeferredMethod |= deferredIds.contains(slots.entryId);
        if (slots.status == RecordedSlots.Status.SAME_BRANCHES) {
          slots.getAllBranchIds().forEach(probedBranchIds::add);
        }
        hasAllEntries &=
            slots.status == RecordedSlots.Status.SAME_BRANCHES
                || slots.status == RecordedSlots.Status.GENERATED;
      }
    }
  }

  /** Whether the agent would have seen the run reach {@code slot}, and did not. */
  boolean isUnrecorded(Slot slot) {
    if (classNamesById.containsKey(slot.stableId)) {
      return false;
    }
    return slot.kind == Slot.Kind.ENTRY
        ? hasAllEntries
            && !slot.method.name.equals("<clinit>")
            && agentRules.includesMethod(slot.method.owner, slot.method.name)
        : probedBranchIds.contains(slot.stableId);
  }

  /** The classes in which the run reached a slot that is not among {@code reachedSlotIds}. */
  public Set<String> findIncompleteClasses(Set<Long> reachedSlotIds) {
    Map<Long, String> missing = new HashMap<>(classNamesById);
    missing.keySet().removeAll(reachedSlotIds);
    return new HashSet<>(missing.values());
  }
}
