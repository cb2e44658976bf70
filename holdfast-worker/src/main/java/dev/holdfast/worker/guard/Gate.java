package dev.holdfast.worker.guard;

import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The way from the JDK's classes to the checks: two static fields in a class defined inside
 * java.lang. A jar on the boot class path would do too, but it limits class data sharing.
 */
final class Gate {
  private static final String NAME = "java/lang/HoldfastGuards";
  private static final String CHECKS = "Ljava/util/function/BiConsumer;";
  private static final String HOOKS = "[Ljava/lang/Object;";

  private Gate() {}

  static void define(List<Hook> hooks, BiConsumer<Hook, @Nullable Object[]> checks)
      throws ReflectiveOperationException {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, NAME, null, "java/lang/Object", null);
    writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "checks", CHECKS, null, null);
    writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "hooks", HOOKS, null, null);
    Class<?> gate = JdkClasses.define(NAME, writer.toByteArray());
    gate.getField("checks").set(null, checks);
    gate.getField("hooks").set(null, hooks.toArray());
  }

  /** Starts a method with {@code checks.accept(hooks[index], new Object[] {this, arguments})}. */
  static final class Call extends MethodVisitor {
    private static final int STACK_NEEDED = 6;

    private final int index;
    private final boolean isStatic;
    private final boolean isConstructor;
    private final Type[] arguments;

    Call(MethodVisitor next, int index, int access, String name, String descriptor) {
      super(Opcodes.ASM9, next);
      this.index = index;
      isStatic = (access & Opcodes.ACC_STATIC) != 0;
      isConstructor = name.equals("<init>");
      arguments = Type.getArgumentTypes(descriptor);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      visitFieldInsn(Opcodes.GETSTATIC, NAME, "checks", CHECKS);
      visitFieldInsn(Opcodes.GETSTATIC, NAME, "hooks", HOOKS);
      visitIntInsn(Opcodes.SIPUSH, index);
      visitInsn(Opcodes.AALOAD);
      visitIntInsn(Opcodes.SIPUSH, 1 + arguments.length);
      visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
      if (!isStatic && !isConstructor) {
        store(0, 0, Type.OBJECT);
      }
      int local = isStatic ? 0 : 1;
      for (int i = 0; i < arguments.length; i++) {
        // No check needs a primitive other than an int.
        int sort = arguments[i].getSort();
        if (sort == Type.INT || sort == Type.OBJECT || sort == Type.ARRAY) {
          store(1 + i, local, sort);
        }
        local += arguments[i].getSize();
      }
      visitMethodInsn(
          Opcodes.INVOKEINTERFACE,
          "java/util/function/BiConsumer",
          "accept",
          "(Ljava/lang/Object;Ljava/lang/Object;)V",
          true);
    }

    private void store(int operand, int local, int sort) {
      visitInsn(Opcodes.DUP);
      visitIntInsn(Opcodes.SIPUSH, operand);
      if (sort == Type.INT) {
        visitVarInsn(Opcodes.ILOAD, local);
        visitMethodInsn(
            Opcodes.INVOKESTATIC, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;", false);
      } else {
        visitVarInsn(Opcodes.ALOAD, local);
      }
      visitInsn(Opcodes.AASTORE);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(Math.max(maxStack, STACK_NEEDED), maxLocals);
    }
  }
}
