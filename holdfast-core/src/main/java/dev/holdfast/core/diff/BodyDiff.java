package dev.holdfast.core.diff;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Matches the statements of two method bodies, to find those of ours that changed. */
final class BodyDiff {
  private static final int UNMATCHED = -1;

  /** Beyond this size of the table, the differing middle of two bodies counts as changed. */
  private static final long MAX_TABLE_CELLS = 25_000_000;

  private final MethodBody ours;
  private final MethodBody theirs;

  /** By our statement, the index of theirs. */
  private final int[] partners;

  /** The matched statements that kept their order. */
  private final BitSet ourAnchors = new BitSet();

  private final BitSet theirAnchors = new BitSet();

  BodyDiff(MethodBody ours, MethodBody theirs) {
    this.ours = ours;
    this.theirs = theirs;
    partners = new int[ours.statements.size()];
    Arrays.fill(partners, UNMATCHED);
    matchInOrder();
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] != UNMATCHED) {
        ourAnchors.set(i);
        theirAnchors.set(partners[i]);
      }
    }
    // What is left over on both sides has moved.
    matchInOrder();
  }

  /**
   * For two versions of one method: the statements that are new, have moved, use other variables,
   * jump elsewhere or catch for other code.
   *
   * @param parameterSlots the number of local variable slots that hold the receiver and parameters
   */
  BitSet findChangedStatements(int parameterSlots) {
    BitSet changed = findVariableChanges(parameterSlots);
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] == UNMATCHED || (!ourAnchors.get(i) && !continuesMatch(i))) {
        changed.set(i);
      }
      if (partners[i] != UNMATCHED) {
        addControlFlowChanges(i, changed);
      }
    }
    return changed;
  }

  /** For code that was extracted from their method or inlined: the runs that are the same there. */
  BitSet findCopiedStatements() {
    BitSet copied = new BitSet();
    for (int i = 1; i < partners.length; i++) {
      if (continuesMatch(i)) {
        copied.set(i - 1, i + 1);
      }
    }
    copied.andNot(findVariableChanges(0));
    return copied;
  }

  private boolean continuesMatch(int index) {
    return index > 0
        && partners[index - 1] != UNMATCHED
        && partners[index] == partners[index - 1] + 1;
  }

  private void addControlFlowChanges(int index, BitSet changed) {
    BytecodeStatement own = ours.statements.get(index);
    BytecodeStatement other = theirs.statements.get(partners[index]);
    own.targets.forEach(
        (key, target) -> {
          int otherTarget =
              Objects.requireNonNull(other.targets.getOrDefault(key, other.targets.get(null)));
          if (!isSameTarget(target, otherTarget)) {
            changed.set(own.isSwitch() ? target : index);
          }
        });
    if (!own.getCaughtTypes().equals(other.getCaughtTypes())) {
      own.handlers.stream()
          .filter(block -> !other.getCaughtTypes().contains(String.valueOf(block.type)))
          .forEach(block -> changed.set(ours.getStatementIndex(block.handler)));
    }
  }

  /** Statements that were added or removed at a jump's target do not change the jump. */
  private boolean isSameTarget(int ourTarget, int theirTarget) {
    int anchor = ourAnchors.nextSetBit(ourTarget);
    return partners[ourTarget] == theirTarget
        || (anchor < 0 ? anchor : partners[anchor]) == theirAnchors.nextSetBit(theirTarget);
  }

  /** A new local variable renumbers the later ones, so only an inconsistent number is a change. */
  private BitSet findVariableChanges(int parameterSlots) {
    BitSet changed = new BitSet();
    Map<Integer, Integer> theirSlots = new HashMap<>();
    IntStream.range(0, parameterSlots).forEach(slot -> theirSlots.put(slot, slot));
    Set<Integer> changedConstants = new HashSet<>();
    for (int i = 0; i < partners.length; i++) {
      BytecodeStatement own = ours.statements.get(i);
      for (int j = 0; j < own.instructions.size(); j++) {
        int slot = findSlot(own.instructions.get(j));
        int opcode = own.instructions.get(j).getOpcode();
        if (slot < 0) {
          continue;
        }
        int theirSlot =
            partners[i] == UNMATCHED
                ? UNMATCHED
                : findSlot(theirs.statements.get(partners[i]).instructions.get(j));
        if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) {
          theirSlots.remove(slot);
          changedConstants.remove(slot);
          if (theirSlot != UNMATCHED) {
            theirSlots.put(slot, theirSlot);
          } else if (own.storesConstant()) {
            changedConstants.add(slot);
          }
        } else if ((theirSlot != UNMATCHED
                && theirSlots.computeIfAbsent(slot, none -> theirSlot) != theirSlot)
            || changedConstants.contains(slot)) {
          changed.set(i);
        }
      }
    }
    return changed;
  }

  private static int findSlot(AbstractInsnNode instruction) {
    return instruction instanceof VarInsnNode variable
        ? variable.var
        : instruction instanceof IincInsnNode increment ? increment.var : -1;
  }

  /** Matches a longest common subsequence of the statements that have no partner yet. */
  private void matchInOrder() {
    Set<Integer> taken = IntStream.of(partners).boxed().collect(Collectors.toSet());
    int[] left =
        IntStream.range(0, partners.length).filter(i -> partners[i] == UNMATCHED).toArray();
    int[] right =
        IntStream.range(0, theirs.statements.size()).filter(i -> !taken.contains(i)).toArray();
    int start = 0;
    int leftEnd = left.length;
    int rightEnd = right.length;
    while (start < leftEnd && start < rightEnd && haveSameText(left[start], right[start])) {
      partners[left[start]] = right[start];
      start++;
    }
    while (start < leftEnd
        && start < rightEnd
        && haveSameText(left[leftEnd - 1], right[rightEnd - 1])) {
      partners[left[--leftEnd]] = right[--rightEnd];
    }
    if ((long) (leftEnd - start) * (rightEnd - start) <= MAX_TABLE_CELLS) {
      matchByTable(
          Arrays.copyOfRange(left, start, leftEnd), Arrays.copyOfRange(right, start, rightEnd));
    }
  }

  private void matchByTable(int[] left, int[] right) {
    short[][] lengths = new short[left.length + 1][right.length + 1];
    for (int i = left.length - 1; i >= 0; i--) {
      for (int j = right.length - 1; j >= 0; j--) {
        lengths[i][j] =
            (short)
                (haveSameText(left[i], right[j])
                    ? lengths[i + 1][j + 1] + 1
                    : Math.max(lengths[i + 1][j], lengths[i][j + 1]));
      }
    }
    for (int i = 0, j = 0; i < left.length && j < right.length; ) {
      if (haveSameText(left[i], right[j])) {
        partners[left[i++]] = right[j++];
      } else if (lengths[i + 1][j] >= lengths[i][j + 1]) {
        i++;
      } else {
        j++;
      }
    }
  }

  private boolean haveSameText(int ourIndex, int theirIndex) {
    return ours.statements.get(ourIndex).text.equals(theirs.statements.get(theirIndex).text);
  }
}
