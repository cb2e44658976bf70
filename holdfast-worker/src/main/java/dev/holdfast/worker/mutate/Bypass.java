package dev.holdfast.worker.mutate;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.V1_6;

import java.util.Collections;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Moves a call or an assignment into a method of its own, which a mutant can make skip it. */
final class Bypass {
  private Bypass() {}

  /** Whether the instruction is there for its effect alone. */
  static boolean canSkip(
      ClassNode type, MethodNode method, AbstractInsnNode instruction, int next) {
    if (instruction.getOpcode() == PUTFIELD) {
      FieldInsnNode write = (FieldInsnNode) instruction;
      return !method.name.equals("<init>")
          && write.owner.equals(type.name)
          && type.fields.stream()
              .anyMatch(field -> field.name.equals(write.name) && (field.access & ACC_FINAL) == 0);
    } else if (!(instruction instanceof MethodInsnNode)) {
      return false;
    }
    MethodInsnNode call = (MethodInsnNode) instruction;
    boolean isNullCheck = call.name.equals("getClass") || call.name.equals("requireNonNull");
    return !call.name.equals("<init>")
        && !call.owner.startsWith("[")
        && !isNullCheck
        && (call.desc.endsWith(")V") || next == POP);
  }

  /** Adds the method to the class, and gives the call of it that takes the instruction's place. */
  static MethodInsnNode around(AbstractInsnNode instruction, ClassNode type, int point) {
    String descriptor = descriptorFor(instruction, type);
    Type result = Type.getReturnType(descriptor);
    MethodNode bypass =
        new MethodNode(
            ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, "holdfast$" + point, descriptor, null, null);
    InstructionAdapter out = new InstructionAdapter(bypass);
    Label real = new Label();
    out.iconst(point);
    out.invokestatic(MutantProbes.HOOKS, "skips", "(I)Z", false);
    out.ifeq(real);
    if (result.getSort() != Type.VOID) {
      out.visitInsn(
          result.getSort() >= Type.ARRAY
              ? ACONST_NULL
              : result.getSort() == Type.FLOAT ? FCONST_0 : ICONST_0);
    }
    out.areturn(result);
    out.mark(real);
    if ((type.version & 0xffff) >= V1_6) {
      out.visitFrame(F_SAME, 0, null, 0, null);
    }
    for (Type operand : Type.getArgumentTypes(descriptor)) {
      out.load(bypass.maxLocals, operand);
      bypass.maxLocals += operand.getSize();
    }
    bypass.instructions.add(instruction.clone(Collections.emptyMap()));
    out.areturn(result);
    bypass.maxStack = bypass.maxLocals + 2;
    type.methods.add(bypass);
    return new MethodInsnNode(
        INVOKESTATIC, type.name, bypass.name, descriptor, (type.access & ACC_INTERFACE) != 0);
  }

  private static String descriptorFor(AbstractInsnNode instruction, ClassNode type) {
    if (instruction instanceof FieldInsnNode) {
      return "(L" + type.name + ";" + ((FieldInsnNode) instruction).desc + ")V";
    }
    MethodInsnNode call = (MethodInsnNode) instruction;
    String receiver = call.getOpcode() == INVOKESPECIAL ? type.name : call.owner;
    return call.getOpcode() == INVOKESTATIC
        ? call.desc
        : "(L" + receiver + ";" + call.desc.substring(1);
  }
}
