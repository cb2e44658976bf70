package dev.holdfast.agent.probe;

import org.objectweb.asm.MethodVisitor;

/** Reports main's arguments, which the JVM's own account of the command runs together. */
final class MainProbe extends ProbeVisitor {
  private static final String WITH_ARGUMENTS = "([Ljava/lang/String;)V";

  private final int access;
  private final String descriptor;

  MainProbe(MethodVisitor next, int access, String descriptor) {
    super(next);
    this.access = access;
    this.descriptor = descriptor;
  }

  static boolean isMain(String name, String descriptor) {
    return name.equals("main") && (descriptor.equals(WITH_ARGUMENTS) || descriptor.equals("()V"));
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (descriptor.equals(WITH_ARGUMENTS)) {
      mv.visitVarInsn(ALOAD, (access & ACC_STATIC) != 0 ? 0 : 1);
    } else {
      mv.visitInsn(ACONST_NULL);
    }
    hook("mainStarts", WITH_ARGUMENTS);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    super.visitMaxs(Math.max(maxStack, 1), maxLocals);
  }
}
