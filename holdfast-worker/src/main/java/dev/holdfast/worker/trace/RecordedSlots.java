package dev.holdfast.worker.trace;

import dev.holdfast.agent.recording.MethodCoverage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * Translates the agent's coverage of one method into the {@link Slot#stableId}s of a class file.
 */
public final class RecordedSlots {
  /** How the method in the class file relates to the one that ran. */
  public enum Status {
    SAME_BRANCHES,
    CHANGED_BRANCHES,
    REMOVED,
    /** Written by the compiler, so it has no slots. */
    GENERATED
  }

  public final Status status;
  public final long entryId;

  /** By coverage index: the offset from {@link #entryId}, or -1 for a branch without a slot. */
  private final List<Integer> slotOffsets = new ArrayList<>();

  private final StringBuilder layout = new StringBuilder();
  private int nextOffset;

  public RecordedSlots(ClassNode type, MethodCoverage recorded) {
    entryId = getEntryId(recorded);
    slotOffsets.add(nextOffset++);
    MethodNode method = findMethod(type, recorded);
    if (method == null) {
      // A coverage agent adds methods with such names.
      status = recorded.name.startsWith("$") ? Status.GENERATED : Status.REMOVED;
    } else if (!Instrumenter.isWrittenByHand(type, method)
        || Instrumenter.isEnumBoilerplate(type, method)) {
      status = Status.GENERATED;
    } else {
      method.instructions.forEach(this::addBranches);
      status =
          recorded.layout.contentEquals(layout) ? Status.SAME_BRANCHES : Status.CHANGED_BRANCHES;
    }
  }

  public static ClassNode parseClass(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, 0);
    return type;
  }

  public static long getEntryId(MethodCoverage method) {
    return Slot.stableId(method.getLabel() + method.descriptor);
  }

  /** The slots at these coverage indexes; at most the entry, unless the branches are the same. */
  public LongStream getSlotIds(BitSet coverageIndexes) {
    int indexCount =
        status == Status.SAME_BRANCHES
            ? slotOffsets.size()
            : status == Status.CHANGED_BRANCHES ? 1 : 0;
    return coverageIndexes.stream()
        .filter(index -> index < indexCount)
        .map(slotOffsets::get)
        .filter(offset -> offset >= 0)
        .mapToLong(offset -> entryId + offset);
  }

  /** Every branch of the method in the class file. */
  public LongStream getAllBranchIds() {
    return slotOffsets.stream().filter(offset -> offset > 0).mapToLong(offset -> entryId + offset);
  }

  private static @Nullable MethodNode findMethod(ClassNode type, MethodCoverage recorded) {
    return type.methods.stream()
        .filter(
            method -> method.name.equals(recorded.name) && method.desc.equals(recorded.descriptor))
        .findFirst()
        .orElse(null);
  }

  /** Follows the numbering of {@link SlotProbes}. */
  private void addBranches(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof TableSwitchInsnNode) {
      TableSwitchInsnNode table = (TableSwitchInsnNode) instruction;
      addSwitch(table.dflt, table.labels);
    } else if (instruction instanceof LookupSwitchInsnNode) {
      LookupSwitchInsnNode lookup = (LookupSwitchInsnNode) instruction;
      addSwitch(lookup.dflt, lookup.labels);
    } else if (instruction.getType() == AbstractInsnNode.JUMP_INSN
        && opcode != Opcodes.GOTO
        && opcode != Opcodes.JSR) {
      layout.append(MethodCoverage.getConditionLayout(opcode));
      boolean hasSlots = !SlotProbes.guardsHashCase(instruction);
      slotOffsets.add(hasSlots ? nextOffset : -1);
      slotOffsets.add(hasSlots ? nextOffset + 1 : -1);
      nextOffset += hasSlots ? SlotProbes.getConditionKinds(opcode).length : 0;
    }
  }

  private void addSwitch(LabelNode defaultTarget, List<LabelNode> caseTargets) {
    Set<LabelNode> targets = new HashSet<>(caseTargets);
    targets.add(defaultTarget);
    layout.append(MethodCoverage.getSwitchLayout(targets.size()));
    targets.forEach(target -> slotOffsets.add(nextOffset++));
  }
}
