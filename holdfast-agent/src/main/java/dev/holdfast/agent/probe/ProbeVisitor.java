package dev.holdfast.agent.probe;

import dev.holdfast.agent.bridge.HoldfastHooks;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes the instructions that probes are made of. */
abstract class ProbeVisitor extends MethodVisitor implements Opcodes {
  private static final String HOOKS = Type.getInternalName(HoldfastHooks.class);

  /** Hook descriptors by {@link #kindOf}, for a value alone and for a value and a number. */
  private static final String[] VALUE = {
    "()V", "(I)V", "(F)V", "(J)V", "(D)V", "(Ljava/lang/Object;)V"
  };

  private static final String[] VALUE_AND_NUMBER = {
    "(I)V", "(II)V", "(FI)V", "(JI)V", "(DI)V", "(Ljava/lang/Object;I)V"
  };

  ProbeVisitor(MethodVisitor next) {
    super(ASM9, next);
  }

  final void push(int number) {
    if (number <= Short.MAX_VALUE) {
      mv.visitIntInsn(SIPUSH, number);
    } else {
      mv.visitLdcInsn(number);
    }
  }

  final void hook(String name, String descriptor) {
    mv.visitMethodInsn(INVOKESTATIC, HOOKS, name, descriptor, false);
  }

  final void hit(int probe) {
    push(probe);
    hook("hit", "(I)V");
  }

  /** Shows a hook the value on top of the stack, and leaves the value there. */
  final void show(String name, Type value) {
    duplicate(value);
    hook(name, VALUE[kindOf(value)]);
  }

  final void show(String name, Type value, int number) {
    duplicate(value);
    push(number);
    hook(name, VALUE_AND_NUMBER[kindOf(value)]);
  }

  final void showThrowable(String name, int method) {
    mv.visitInsn(DUP);
    push(method);
    hook(name, "(Ljava/lang/Throwable;I)V");
  }

  private void duplicate(Type value) {
    if (value.getSize() > 0) {
      mv.visitInsn(value.getSize() == 1 ? DUP : DUP2);
    }
  }

  private static int kindOf(Type type) {
    switch (type.getSort()) {
      case Type.VOID:
        return 0;
      case Type.FLOAT:
        return 2;
      case Type.LONG:
        return 3;
      case Type.DOUBLE:
        return 4;
      case Type.ARRAY:
      case Type.OBJECT:
        return 5;
      default:
        return 1;
    }
  }
}
