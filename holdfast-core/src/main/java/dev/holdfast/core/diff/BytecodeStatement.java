package dev.holdfast.core.diff;

import dev.holdfast.explore.diff.GoalProbes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A run of instructions that ends with a store, a void call or a transfer of control. */
final class BytecodeStatement {
  final List<AbstractInsnNode> instructions = new ArrayList<>();

  /** The indexes of the statements that it jumps to, by switch key; the default's key is null. */
  final Map<@Nullable Integer, Integer> targets = new LinkedHashMap<>();

  /** The exception handlers that cover it. */
  final List<TryCatchBlockNode> handlers = new ArrayList<>();

  /** Its instructions without local variable numbers, jump targets and switch keys. */
  String text = "";

  /** The index of its last instruction among the method's. */
  int lastIndex;

  int line;

  /** Whether a jump or an exception leads to it. */
  boolean isTarget;

  AbstractInsnNode getLast() {
    return instructions.get(instructions.size() - 1);
  }

  boolean isCondition() {
    return getLast() instanceof JumpInsnNode
        && getLast().getOpcode() != Opcodes.GOTO
        && getLast().getOpcode() != Opcodes.JSR;
  }

  boolean isSwitch() {
    return getLast() instanceof TableSwitchInsnNode || getLast() instanceof LookupSwitchInsnNode;
  }

  boolean fallsThrough() {
    return isCondition() || !GoalProbes.transfersControl(getLast());
  }

  /** Whether it only stores a constant in a local variable. */
  boolean storesConstant() {
    return instructions.size() == 2
        && instructions.get(0).getOpcode() <= Opcodes.LDC
        && getLast() instanceof VarInsnNode;
  }

  List<String> getCaughtTypes() {
    return handlers.stream().map(handler -> String.valueOf(handler.type)).toList();
  }

  Stream<FieldInsnNode> streamFieldAccesses() {
    return instructions.stream()
        .filter(FieldInsnNode.class::isInstance)
        .map(FieldInsnNode.class::cast);
  }
}
