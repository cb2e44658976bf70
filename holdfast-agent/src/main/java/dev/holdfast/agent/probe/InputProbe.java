package dev.holdfast.agent.probe;

import org.objectweb.asm.MethodVisitor;

/** Reports a use of standard input, after which main can no longer be replayed from its launch. */
final class InputProbe extends ProbeVisitor {
  InputProbe(MethodVisitor next) {
    super(next);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    super.visitFieldInsn(opcode, owner, name, descriptor);
    if (name.equals("in") && owner.equals("java/lang/System")) {
      hook("usesInput", "()V");
    }
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    if (owner.equals("java/io/Console") && name.startsWith("read")) {
      hook("usesInput", "()V");
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
  }
}
