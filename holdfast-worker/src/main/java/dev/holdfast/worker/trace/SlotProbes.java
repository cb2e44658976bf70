package dev.holdfast.worker.trace;

import static dev.holdfast.worker.trace.Slot.Kind.BOUNDARY;
import static dev.holdfast.worker.trace.Slot.Kind.BRANCH;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LCMP;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Reports a method's entry and branches. Hooks get copies of the operands, so no frame changes. */
public final class SlotProbes {
  /** The JVM orders its six integer conditions in pairs: EQ NE, LT GE, GT LE. */
  private static final String[] COMPARISONS = {"equal", "less", "greater"};

  private final MethodSite site;
  private int place;
  private int line;

  private SlotProbes(MethodSite site) {
    this.site = site;
  }

  static void add(MethodNode method, MethodSite site) {
    SlotProbes probes = new SlotProbes(site);
    probes.line =
        Stream.of(method.instructions.toArray())
            .filter(instruction -> instruction instanceof LineNumberNode)
            .mapToInt(first -> ((LineNumberNode) first).line)
            .findFirst()
            .orElse(0);
    int entry = probes.next(Slot.Kind.ENTRY);
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof LineNumberNode) {
        probes.line = ((LineNumberNode) instruction).line;
      } else if (instruction instanceof JumpInsnNode
          && opcode != GOTO
          && opcode != JSR
          && !guardsHashCase(instruction)) {
        method.instructions.insertBefore(instruction, probes.condition(opcode).done());
      } else if (opcode >= LCMP && opcode <= DCMPG) {
        method.instructions.insertBefore(instruction, comparison(opcode).done());
        method.instructions.remove(instruction);
      } else if (instruction instanceof TableSwitchInsnNode) {
        TableSwitchInsnNode table = (TableSwitchInsnNode) instruction;
        method.instructions.insertBefore(
            table, probes.choice(table.dflt, table.labels, i -> table.min + i).done());
      } else if (instruction instanceof LookupSwitchInsnNode) {
        LookupSwitchInsnNode lookup = (LookupSwitchInsnNode) instruction;
        method.instructions.insertBefore(
            lookup, probes.choice(lookup.dflt, lookup.labels, lookup.keys::get).done());
      }
    }
    method.instructions.insert(new Code().push(entry).hook("reach").done());
  }

  /** In a switch on a text, the compiler's test for another text with the same hash code. */
  public static boolean guardsHashCase(AbstractInsnNode jump) {
    AbstractInsnNode call = jump.getPrevious();
    AbstractInsnNode store = jump.getNext() == null ? null : jump.getNext().getNext();
    return call instanceof MethodInsnNode
        && ((MethodInsnNode) call).name.equals("equals")
        && call.getPrevious() instanceof LdcInsnNode
        && store != null
        && store.getOpcode() == ISTORE;
  }

  /** Only an ordering comparison has a boundary. */
  static Slot.Kind[] getConditionKinds(int opcode) {
    boolean isOrdering = opcode < IF_ACMPEQ && (opcode - IFEQ) % 6 >= 2;
    return isOrdering
        ? new Slot.Kind[] {BRANCH, BRANCH, BOUNDARY}
        : new Slot.Kind[] {BRANCH, BRANCH};
  }

  private static Code comparison(int opcode) {
    return opcode == LCMP
        ? new Code().hook("compareLongs")
        : new Code()
            .push(opcode == FCMPL || opcode == DCMPL ? -1 : 1)
            .hook(opcode <= FCMPG ? "compareFloats" : "compareDoubles");
  }

  private int next(Slot.Kind... kinds) {
    return next(0, kinds);
  }

  private int next(int rank, Slot.Kind... kinds) {
    int first = Sites.slots(site, place, rank, line, kinds);
    place += kinds.length;
    return first;
  }

  private Code condition(int opcode) {
    if (opcode >= IF_ACMPEQ) {
      Code operands = opcode >= IFNULL ? new Code().op(DUP, ACONST_NULL) : new Code().op(DUP2);
      return operands.push(next(getConditionKinds(opcode))).hook("same");
    }
    int comparison = (opcode - IFEQ) % 6 / 2;
    Code operands = opcode <= IFLE ? new Code().op(DUP, ICONST_0) : new Code().op(DUP2);
    return operands.push(next(getConditionKinds(opcode))).hook(COMPARISONS[comparison]);
  }

  private Code choice(LabelNode otherwise, List<LabelNode> targets, IntUnaryOperator keyAt) {
    int defaultSlot = next(BRANCH);
    Map<LabelNode, Integer> slotsByTarget = new HashMap<>();
    slotsByTarget.put(otherwise, defaultSlot);
    Map<Integer, Integer> slotsByKey = new HashMap<>();
    for (int i = 0; i < targets.size(); i++) {
      slotsByKey.put(
          keyAt.applyAsInt(i),
          slotsByTarget.computeIfAbsent(targets.get(i), t -> next(slotsByTarget.size(), BRANCH)));
    }
    return new Code()
        .op(DUP)
        .push(Sites.switchTable(defaultSlot, slotsByKey))
        .push(defaultSlot)
        .hook("select");
  }
}
