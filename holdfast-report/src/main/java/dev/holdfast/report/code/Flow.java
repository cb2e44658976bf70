package dev.holdfast.report.code;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.holdfast.worker.trace.Slot;
import dev.holdfast.worker.trace.SlotProbes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Follows one method's instructions from each of its slots. */
final class Flow {
  private final AbstractInsnNode[] code;
  private final int[] lineAt;
  private final Map<LabelNode, Integer> labels = new HashMap<>();
  private final Map<Integer, List<Long>> slotsAt = new HashMap<>();
  private final Map<Long, Integer> starts = new HashMap<>();
  private final SortedSet<Integer> lines = new TreeSet<>();

  /**
   * @param slots in the order of their numbers, which is that of the instructions
   * @param unnumbered stands for the line where the class file gives none
   */
  Flow(AbstractInsnNode[] code, List<Slot> slots, int unnumbered) {
    this.code = code;
    lineAt = new int[code.length];
    int line = firstLine(unnumbered);
    for (int at = 0; at < code.length; at++) {
      if (code[at] instanceof LineNumberNode number) {
        line = number.line;
      } else if (code[at] instanceof LabelNode label) {
        labels.put(label, at);
      } else if (code[at].getOpcode() >= 0) {
        lines.add(line);
      }
      lineAt[at] = line;
    }
    starts.put(slots.get(0).stableId, 0);
    Iterator<Slot> branches =
        slots.stream().filter(slot -> slot.kind == Slot.Kind.BRANCH).iterator();
    for (int at = 0; at < code.length; at++) {
      for (int start : waysOut(at)) {
        long slot = branches.next().stableId;
        starts.put(slot, start);
        slotsAt.computeIfAbsent(at, none -> new ArrayList<>()).add(slot);
      }
    }
  }

  SortedSet<Integer> lines() {
    return lines;
  }

  List<Stretch> stretches() {
    return starts.entrySet().stream()
        .map(start -> follow(start.getKey(), start.getValue()))
        .toList();
  }

  private int firstLine(int otherwise) {
    for (AbstractInsnNode instruction : code) {
      if (instruction instanceof LineNumberNode number) {
        return number.line;
      }
    }
    return otherwise;
  }

  /** Where each slot of a condition or a switch leads. */
  private List<Integer> waysOut(int at) {
    int opcode = code[at].getOpcode();
    if (code[at] instanceof JumpInsnNode jump
        && opcode != GOTO
        && opcode != JSR
        && !SlotProbes.guardsHashCase(jump)) {
      // The first slot stands for "equal", "less" or "greater", whichever the jump tests.
      boolean jumpsIfSo = (opcode - (opcode >= IFNULL ? IFNULL : IFEQ)) % 2 == 0;
      return jumpsIfSo
          ? List.of(placeOf(jump.label), at + 1)
          : List.of(at + 1, placeOf(jump.label));
    } else if (code[at] instanceof TableSwitchInsnNode table) {
      return cases(table.dflt, table.labels);
    } else if (code[at] instanceof LookupSwitchInsnNode lookup) {
      return cases(lookup.dflt, lookup.labels);
    }
    return List.of();
  }

  private List<Integer> cases(LabelNode otherwise, List<LabelNode> targets) {
    return Stream.concat(Stream.of(otherwise), targets.stream())
        .distinct()
        .map(this::placeOf)
        .toList();
  }

  private int placeOf(LabelNode label) {
    return Objects.requireNonNull(labels.get(label));
  }

  /** A call, a cast, a division, or an access to an array or to another object's field. */
  private static boolean mayThrow(AbstractInsnNode instruction) {
    return switch (instruction.getOpcode()) {
      case Opcodes.IDIV, Opcodes.LDIV, Opcodes.IREM, Opcodes.LREM -> true;
      case Opcodes.CHECKCAST, Opcodes.ARRAYLENGTH, Opcodes.NEWARRAY, Opcodes.ANEWARRAY -> true;
      case Opcodes.GETFIELD ->
          !(instruction.getPrevious() instanceof VarInsnNode load && load.var == 0);
      default ->
          instruction instanceof MethodInsnNode call
              ? !(call.owner.equals("java/lang/Object") && call.name.equals("<init>"))
              : (instruction.getOpcode() >= Opcodes.IALOAD
                      && instruction.getOpcode() <= Opcodes.SALOAD)
                  || (instruction.getOpcode() >= Opcodes.IASTORE
                      && instruction.getOpcode() <= Opcodes.SASTORE);
    };
  }

  private Stretch follow(long slot, int start) {
    Set<Integer> all = new HashSet<>();
    Set<Integer> opening = all;
    BitSet visited = new BitSet();
    for (int at = start; at < code.length && !visited.get(at); at++) {
      visited.set(at);
      int opcode = code[at].getOpcode();
      if (opcode >= 0) {
        all.add(lineAt[at]);
      }
      List<Long> next = slotsAt.get(at);
      if (next != null) {
        return new Stretch(slot, opening, all, next);
      } else if (opening == all && mayThrow(code[at])) {
        opening = Set.copyOf(all);
      } else if (opcode == GOTO && code[at] instanceof JumpInsnNode jump) {
        at = placeOf(jump.label);
      } else if (opcode == ATHROW || opcode == RET || (opcode >= IRETURN && opcode <= RETURN)) {
        break;
      }
    }
    return new Stretch(slot, opening, all, List.of());
  }
}
