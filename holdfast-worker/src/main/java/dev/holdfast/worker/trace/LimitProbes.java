package dev.holdfast.worker.trace;

import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.POP;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes loops, large allocations and long numbers use up a trace's fuel. */
final class LimitProbes {
  /** JDK calls whose last argument is a number of elements to make room for. */
  private static final Pattern RESERVES =
      Pattern.compile(
          "java/(util/.*(List|Map|Set|Deque|Queue|Vector|Hashtable)|lang/StringB.*|io/.*(Writer|Reader|Stream))"
              + "\\.(<init>|ensureCapacity|setLength)"
              + "|java/util/BitSet\\.(<init>|set|flip)"
              + "|java/.*\\.(copyOf|allocate|allocateDirect|newInstance|repeat)");

  private static final Pattern TAKES_DIGITS =
      Pattern.compile("(pow|shiftLeft|setScale|movePoint\\w+|scaleByPowerOfTen)\\(I.*");
  private static final Pattern BIG_NUMBER = Pattern.compile("java/math/Big(Decimal|Integer)");

  private LimitProbes() {}

  static void add(MethodNode method) {
    Set<LabelNode> behind = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LabelNode) {
        behind.add((LabelNode) instruction);
      } else if (instruction instanceof JumpInsnNode
          && behind.contains(((JumpInsnNode) instruction).label)) {
        method.instructions.insertBefore(instruction, new Code().hook("loop").done());
      } else if (allocates(instruction)) {
        method.instructions.insertBefore(instruction, new Code().op(DUP).hook("allocate").done());
      } else if (instruction instanceof MethodInsnNode
          && BIG_NUMBER.matcher(((MethodInsnNode) instruction).owner).matches()) {
        weighNumbers((MethodInsnNode) instruction, method);
      }
    }
  }

  /** The JDK can work for minutes on one such number, with no loop that we could stop. */
  private static void weighNumbers(MethodInsnNode call, MethodNode method) {
    boolean numberIsOnTop =
        call.desc.matches(".*Ljava/math/Big\\w+;\\).*")
            || (call.desc.startsWith("()") && call.getOpcode() == INVOKEVIRTUAL);
    if (numberIsOnTop) {
      method.instructions.insertBefore(call, new Code().op(DUP).hook("weigh").done());
    } else if (TAKES_DIGITS.matcher(call.name + call.desc).matches()) {
      // The count is the only argument, or lies beneath a rounding mode.
      Code digits = call.desc.startsWith("(I)") ? new Code().op(DUP) : new Code().op(DUP2, POP);
      method.instructions.insertBefore(call, digits.hook("digits").done());
    }
    if (call.desc.matches(".*\\)Ljava/math/Big\\w+;")) {
      method.instructions.insert(call, new Code().op(DUP).hook("weigh").done());
    }
  }

  private static boolean allocates(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) instruction;
      return call.owner.startsWith("java/")
          && call.desc.contains("I)")
          && !call.desc.contains("[I)")
          && RESERVES.matcher(call.owner + '.' + call.name).matches();
    }
    return instruction.getOpcode() == NEWARRAY || instruction.getOpcode() == ANEWARRAY;
  }
}
