package dev.holdfast.worker.trace;

import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.DUP2_X2;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.commons.InstructionAdapter.OBJECT_TYPE;

import java.util.ArrayDeque;
import java.util.Deque;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reports the objects that a method creates, and the state that it reads and writes. */
final class StateProbes {
  private final MethodNode method;
  private final ClassPath classPath;
  private final boolean wrapsLambdas;
  private final int firstFreeLocal;

  /** For each pending NEW, whether a copy stays on the stack after its constructor. */
  private final Deque<Boolean> creations = new ArrayDeque<>();

  /** Until its super call, a constructor may write to its object but not pass it on. */
  private boolean receiverIsUsable;

  private StateProbes(MethodNode method, ClassPath classPath, boolean wrapsLambdas) {
    this.classPath = classPath;
    this.method = method;
    this.wrapsLambdas = wrapsLambdas;
    this.firstFreeLocal = method.maxLocals;
    this.receiverIsUsable = !method.name.equals("<init>");
  }

  static void add(MethodNode method, ClassPath classPath, boolean wrapsLambdas) {
    StateProbes probes = new StateProbes(method, classPath, wrapsLambdas);
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      probes.probe(instruction);
    }
  }

  private void probe(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof FieldInsnNode) {
      probeField((FieldInsnNode) instruction);
    } else if (instruction instanceof MethodInsnNode) {
      probeCall((MethodInsnNode) instruction);
    } else if (instruction instanceof InvokeDynamicInsnNode) {
      InvokeDynamicInsnNode dynamic = (InvokeDynamicInsnNode) instruction;
      if (wrapsLambdas && dynamic.bsm.getName().equals("metafactory")) {
        after(instruction, new Code().hook("lambda").cast(Type.getReturnType(dynamic.desc)));
      }
    } else if (opcode == NEW) {
      creations.push(instruction.getNext().getOpcode() == DUP);
    } else if (opcode == NEWARRAY || opcode == ANEWARRAY || opcode == MULTIANEWARRAY) {
      after(instruction, new Code().op(DUP).hook("create"));
    } else if (opcode == LASTORE || opcode == DASTORE) {
      before(instruction, new Code().op(DUP2_X2, POP2, DUP2_X2, POP).hook("change"));
    } else if (opcode >= IASTORE && opcode <= SASTORE) {
      before(instruction, new Code().op(DUP2_X1, POP2, DUP_X2).hook("change"));
    }
  }

  private void probeField(FieldInsnNode access) {
    if (JdkMutators.isJdk(access.owner)) {
      return;
    }
    int field = Sites.field(access.owner, access.name);
    int opcode = access.getOpcode();
    if (opcode == GETFIELD) {
      before(access, new Code().op(DUP).push(field).hook("read"));
    } else if (opcode == PUTFIELD && receiverIsUsable) {
      Code object =
          Type.getType(access.desc).getSize() == 1
              ? new Code().op(DUP2, POP)
              : new Code().op(DUP2_X1, POP2, DUP_X2);
      before(access, object.push(field).hook("write"));
    } else if (opcode == GETSTATIC) {
      // Afterwards, so that the instruction has initialized the field's class.
      after(access, new Code().push(field).hook("readStatic"));
    } else if (opcode == PUTSTATIC) {
      before(access, new Code().push(field).hook("writeStatic"));
    }
  }

  private void probeCall(MethodInsnNode call) {
    if (Code.isConstructorCall(call)) {
      if (creations.isEmpty()) {
        receiverIsUsable = true;
        if (JdkMutators.isJdk(call.owner)) {
          after(call, new Code().load(OBJECT_TYPE, 0).hook("create"));
        }
      } else if (creations.pop() && JdkMutators.isJdk(call.owner)) {
        after(call, new Code().op(DUP).hook("create"));
      }
      return;
    }
    if (call.name.equals("clone") && call.desc.startsWith("()L")) {
      if (call.getOpcode() != INVOKESTATIC) {
        before(call, new Code().op(DUP).hook("readAll"));
      }
    }
    if (JdkMutators.returnsFresh(call) && Type.getReturnType(call.desc).getSort() >= Type.ARRAY) {
      after(call, new Code().op(DUP).hook("create"));
    }
    String reflectionHook = ReflectionProbes.findHook(call);
    int changed = JdkMutators.changedBy(call, classPath);
    if (reflectionHook != null) {
      int copy = call.owner.equals(ReflectionProbes.FIELD) ? DUP2 : DUP;
      before(call, reportOperand(Type.getArgumentTypes(call.desc), 0, copy, reflectionHook));
    } else if (changed != JdkMutators.NOTHING) {
      before(call, reportOperand(Type.getArgumentTypes(call.desc), changed, DUP, "change"));
    }
  }

  /** Parks the arguments above the operand in spare locals, to get at it. */
  private Code reportOperand(Type[] arguments, int operandIndex, int copyOpcode, String hookName) {
    Code code = new Code();
    int local = firstFreeLocal;
    for (int i = arguments.length - 1; i > operandIndex; i--) {
      code.store(arguments[i], local);
      local += arguments[i].getSize();
    }
    method.maxLocals = Math.max(method.maxLocals, local);
    code.op(copyOpcode).hook(hookName);
    for (int i = operandIndex + 1; i < arguments.length; i++) {
      local -= arguments[i].getSize();
      code.load(arguments[i], local);
    }
    return code;
  }

  private void before(AbstractInsnNode instruction, Code code) {
    method.instructions.insertBefore(instruction, code.done());
  }

  private void after(AbstractInsnNode instruction, Code code) {
    method.instructions.insert(instruction, code.done());
  }
}
