package dev.holdfast.worker.idle;

import dev.holdfast.worker.trace.Addition;
import dev.holdfast.worker.trace.MethodSite;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Sends the program's calls of the JDK's native timed waits through {@link Waits}. */
public final class WaitProbes implements Addition, Opcodes {
  private static final String THREAD = "java/lang/Thread";

  @Override
  public void add(ClassNode type, MethodNode method, MethodSite site, AbstractInsnNode[] own) {
    for (AbstractInsnNode instruction : own) {
      if (instruction instanceof MethodInsnNode) {
        rewriteCall(type, method.instructions, (MethodInsnNode) instruction);
      }
    }
  }

  /** Object.wait is final, so its name and descriptor identify it. */
  static boolean isTimedWait(int opcode, String name, String descriptor) {
    return opcode != INVOKESTATIC
        && name.equals("wait")
        && (descriptor.equals("(J)V") || descriptor.equals("(JI)V"));
  }

  static String addReceiver(String descriptor) {
    return "(Ljava/lang/Object;" + descriptor.substring(1);
  }

  private static void rewriteCall(ClassNode type, InsnList code, MethodInsnNode call) {
    if (isTimedWait(call.getOpcode(), call.name, call.desc)) {
      code.set(call, createCall("waitOn", addReceiver(call.desc)));
    } else if (call.owner.equals("java/nio/channels/Selector")
        && (call.name + call.desc).equals("select(J)I")) {
      code.set(call, createCall("select", "(Ljava/nio/channels/Selector;J)I"));
    } else if (call.name.equals("sleep")) {
      boolean isThread =
          call.owner.equals(THREAD)
              || (call.owner.equals(type.name)
                  && THREAD.equals(type.superName)
                  && type.methods.stream().noneMatch(method -> method.name.equals("sleep")));
      if (isThread || call.owner.equals("java/util/concurrent/TimeUnit")) {
        code.insertBefore(call, createSleepProbe(call));
      }
    }
  }

  /** Replaces only the duration. The call stays, so that a Tape still sees it. */
  private static InsnList createSleepProbe(MethodInsnNode sleep) {
    InsnList probe = new InsnList();
    if (sleep.getOpcode() != INVOKESTATIC) {
      // From (unit, duration) to (unit, duration, unit).
      for (int opcode : new int[] {DUP2_X1, POP2, DUP_X2}) {
        probe.add(new InsnNode(opcode));
      }
      probe.add(createCall("sleep", "(JLjava/util/concurrent/TimeUnit;)J"));
    } else if (sleep.desc.equals("(JI)V")) {
      probe.add(new InsnNode(POP));
      probe.add(createCall("sleep", "(J)J"));
      probe.add(new InsnNode(ICONST_0));
    } else {
      Type duration = Type.getArgumentTypes(sleep.desc)[0];
      probe.add(createCall("sleep", Type.getMethodDescriptor(duration, duration)));
    }
    return probe;
  }

  private static MethodInsnNode createCall(String name, String descriptor) {
    return new MethodInsnNode(
        INVOKESTATIC, Type.getInternalName(Waits.class), name, descriptor, false);
  }
}
