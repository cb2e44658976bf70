package dev.holdfast.worker.trace;

import static org.objectweb.asm.Opcodes.DUP;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Reports each exception that a catch block receives, so that none hides an internal error. */
final class CatchProbes {
  private CatchProbes() {}

  static void add(MethodNode method) {
    Set<LabelNode> handlers = new HashSet<>();
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (block.type != null && handlers.add(block.handler)) {
        // The handler's stack map frame and line number must stay at its label.
        AbstractInsnNode firstInstruction = block.handler;
        while (firstInstruction.getOpcode() < 0) {
          firstInstruction = firstInstruction.getNext();
        }
        method.instructions.insertBefore(
            firstInstruction, new Code().op(DUP).hook("caught").done());
      }
    }
  }
}
