package dev.holdfast.explore.diff;

import dev.holdfast.worker.trace.Addition;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Marks the calls whose result the caller discards: those are made for their side effect. */
public final class DiscardProbes implements Addition {
  private static @Nullable String discardedMethod;

  /** Called by the probes, with the method's name before the call and with null after it. */
  public static void markDiscarded(@Nullable String methodName) {
    if (Trace.isTraced()) {
      discardedMethod = methodName;
    }
  }

  /** Whether the result of the call that is starting will be discarded. */
  static boolean takeDiscarded(Method method) {
    boolean isDiscarded = method.getName().equals(discardedMethod);
    discardedMethod = null;
    return isDiscarded;
  }

  @Override
  public void add(ClassNode type, MethodNode method, MethodSite site, AbstractInsnNode[] own) {
    for (int i = 0; i + 1 < own.length; i++) {
      int opcode = own[i].getOpcode();
      int next = own[i + 1].getOpcode();
      if ((opcode == Opcodes.INVOKEINTERFACE || opcode == Opcodes.INVOKEVIRTUAL)
          && (next == Opcodes.POP || next == Opcodes.POP2)
          && !((MethodInsnNode) own[i]).owner.startsWith("java/lang/")) {
        method.instructions.insertBefore(
            own[i], createProbe(new LdcInsnNode(((MethodInsnNode) own[i]).name)));
        method.instructions.insert(own[i + 1], createProbe(new InsnNode(Opcodes.ACONST_NULL)));
      }
    }
  }

  private static InsnList createProbe(AbstractInsnNode argument) {
    InsnList probe = new InsnList();
    probe.add(argument);
    probe.add(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC,
            Type.getInternalName(DiscardProbes.class),
            "markDiscarded",
            "(Ljava/lang/String;)V"));
    return probe;
  }
}
