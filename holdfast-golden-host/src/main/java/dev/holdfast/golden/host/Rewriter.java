package dev.holdfast.golden.host;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Sends exits to {@link Hooks}, and gives the case up just before it touches {@link SharedState}.
 */
final class Rewriter extends MethodVisitor {
  private static final String HOOKS = Type.getInternalName(Hooks.class);

  private final Predicate<String> isProgramClass;

  private Rewriter(MethodVisitor next, Predicate<String> isProgramClass) {
    super(Opcodes.ASM9, next);
    this.isProgramClass = isProgramClass;
  }

  static byte[] rewrite(InputStream classFile, Predicate<String> isProgramClass)
      throws IOException {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new Rewriter(
                super.visitMethod(access, name, descriptor, signature, exceptions), isProgramClass);
          }
        },
        0);
    return writer.toByteArray();
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    String hook = exitHook(owner, name);
    if (hook != null) {
      super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "exit", hook, false);
    } else {
      guard(owner, name);
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    guard(owner, name);
    super.visitFieldInsn(opcode, owner, name, descriptor);
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    Object[] rewritten = arguments.clone();
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Handle) {
        Handle target = (Handle) arguments[i];
        String hook = exitHook(target.getOwner(), target.getName());
        if (hook != null) {
          rewritten[i] = new Handle(Opcodes.H_INVOKESTATIC, HOOKS, "exit", hook, false);
        } else {
          guard(target.getOwner(), target.getName());
        }
      }
    }
    super.visitInvokeDynamicInsn(name, descriptor, bootstrap, rewritten);
  }

  @Override
  public void visitLdcInsn(Object value) {
    if (value instanceof String && SharedState.isFileOfTheProcess((String) value)) {
      giveUp("it names " + value);
    }
    super.visitLdcInsn(value);
  }

  /** The descriptor of the hook that stands in for this method, if it ends the JVM. */
  private static @Nullable String exitHook(String owner, String name) {
    if (owner.equals("java/lang/System") && name.equals("exit")) {
      return "(I)V";
    }
    boolean ends =
        owner.equals("java/lang/Runtime") && (name.equals("exit") || name.equals("halt"));
    return ends ? "(Ljava/lang/Runtime;I)V" : null;
  }

  private void guard(String owner, String member) {
    if (SharedState.isTouchedBy(owner, member, isProgramClass)) {
      giveUp("it uses " + owner.replace('/', '.') + "." + member);
    }
  }

  private void giveUp(String obstacle) {
    super.visitLdcInsn(obstacle);
    super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "giveUp", "(Ljava/lang/String;)V", false);
  }
}
