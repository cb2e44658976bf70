package dev.holdfast.worker.trace;

import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Builds the short, branch-free runs of instructions that probes are made of. */
final class Code {
  private static final String HOOKS = Type.getInternalName(Hooks.class);
  private static final Map<String, String> HOOK_DESCRIPTORS =
      Arrays.stream(Hooks.class.getMethods())
          .filter(method -> method.getDeclaringClass() == Hooks.class)
          .collect(Collectors.toMap(Method::getName, Type::getMethodDescriptor));

  private final MethodNode buffer = new MethodNode();
  private final InstructionAdapter out = new InstructionAdapter(buffer);

  /** A constructor's call of {@code super} or {@code this}; null for a method. */
  static @Nullable AbstractInsnNode superCall(MethodNode method) {
    int pending = 0;
    if (method.name.equals("<init>")) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() == NEW) {
          pending++;
        } else if (isConstructorCall(instruction) && pending-- == 0) {
          return instruction;
        }
      }
    }
    return null;
  }

  static boolean isConstructorCall(AbstractInsnNode instruction) {
    return instruction.getOpcode() == INVOKESPECIAL
        && ((MethodInsnNode) instruction).name.equals("<init>");
  }

  Code op(int... opcodes) {
    for (int opcode : opcodes) {
      out.visitInsn(opcode);
    }
    return this;
  }

  Code push(int value) {
    out.iconst(value);
    return this;
  }

  Code load(Type type, int local) {
    out.load(local, type);
    return this;
  }

  Code store(Type type, int local) {
    out.store(local, type);
    return this;
  }

  Code newObjectArray(int length) {
    push(length);
    out.newarray(InstructionAdapter.OBJECT_TYPE);
    return this;
  }

  Code cast(Type type) {
    out.checkcast(type);
    return this;
  }

  Code box(Type type) {
    if (type.getSort() < Type.ARRAY) {
      String name = type.getClassName();
      String box =
          "java/lang/"
              + (name.equals("int")
                  ? "Integer"
                  : name.equals("char")
                      ? "Character"
                      : Character.toUpperCase(name.charAt(0)) + name.substring(1));
      out.visitMethodInsn(INVOKESTATIC, box, "valueOf", "(" + type + ")L" + box + ";", false);
    }
    return this;
  }

  Code hook(String name) {
    out.visitMethodInsn(
        INVOKESTATIC, HOOKS, name, Objects.requireNonNull(HOOK_DESCRIPTORS.get(name)), false);
    return this;
  }

  InsnList done() {
    return buffer.instructions;
  }
}
