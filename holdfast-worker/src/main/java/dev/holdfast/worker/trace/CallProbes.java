package dev.holdfast.worker.trace;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.F_FULL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.UNINITIALIZED_THIS;
import static org.objectweb.asm.commons.InstructionAdapter.OBJECT_TYPE;

import java.util.function.Supplier;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Reports a method's entry with its arguments, and its exit with its result or exception. */
final class CallProbes {
  private CallProbes() {}

  static void add(MethodNode method, MethodSite site, boolean hasFrames) {
    AbstractInsnNode superCall = Code.superCall(method);
    LabelNode start = new LabelNode();
    LabelNode prologueStart = new LabelNode();
    if (superCall == null) {
      method.instructions.insert(start);
    } else {
      method.instructions.insert(prologueStart);
      method.instructions.insert(superCall, start);
    }
    surround(
        method,
        start,
        hasFrames,
        entry(method, site),
        () -> result(method, site).push(site.id).hook("exit"),
        createFailureReport(site));
    if (superCall != null) {
      // No handler may cover the super call itself. See Listener#onCatch.
      LabelNode prologueEnd = new LabelNode();
      method.instructions.insertBefore(superCall, prologueEnd);
      addHandler(
          method,
          prologueStart,
          prologueEnd,
          hasFrames,
          createFailureReport(site),
          UNINITIALIZED_THIS);
    }
  }

  private static Code createFailureReport(MethodSite site) {
    return new Code().op(DUP).push(site.id).hook("fail");
  }

  static void addToInitializer(MethodNode method, MethodSite site, boolean hasFrames) {
    LabelNode start = new LabelNode();
    method.instructions.insert(start);
    Supplier<Code> end = () -> new Code().push(site.id).hook("initialized");
    surround(method, start, hasFrames, new Code().hook("initializing"), end, end.get());
  }

  private static void surround(
      MethodNode method,
      LabelNode start,
      boolean hasFrames,
      Code onEntry,
      Supplier<Code> onReturn,
      Code onThrow) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction.getOpcode() >= IRETURN && instruction.getOpcode() <= RETURN) {
        method.instructions.insertBefore(instruction, onReturn.get().done());
      }
    }
    method.instructions.insert(onEntry.done());
    LabelNode end = new LabelNode();
    method.instructions.add(end);
    addHandler(method, start, end, hasFrames, onThrow);
  }

  private static void addHandler(
      MethodNode method,
      LabelNode start,
      LabelNode end,
      boolean hasFrames,
      Code onThrow,
      Object... locals) {
    LabelNode handler = new LabelNode();
    method.instructions.add(handler);
    if (hasFrames) {
      method.instructions.add(
          new FrameNode(F_FULL, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
    }
    method.instructions.add(onThrow.op(ATHROW).done());
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, end, handler, null));
  }

  private static Code entry(MethodNode method, MethodSite site) {
    boolean isStatic = (method.access & ACC_STATIC) != 0;
    Code code =
        isStatic || site.isConstructor()
            ? new Code().op(ACONST_NULL)
            : new Code().load(OBJECT_TYPE, 0);
    Type[] parameters = Type.getArgumentTypes(method.desc);
    if (parameters.length == 0) {
      code.op(ACONST_NULL);
    } else {
      code.newObjectArray(parameters.length);
    }
    int local = isStatic ? 0 : 1;
    for (int i = 0; i < parameters.length; i++) {
      code.op(DUP).push(i).load(parameters[i], local).box(parameters[i]).op(AASTORE);
      local += parameters[i].getSize();
    }
    return code.push(site.id).hook("enter");
  }

  private static Code result(MethodNode method, MethodSite site) {
    Type type = Type.getReturnType(method.desc);
    if (site.isConstructor()) {
      return new Code().load(OBJECT_TYPE, 0);
    }
    return type.getSize() == 0
        ? new Code().op(ACONST_NULL)
        : new Code().op(type.getSize() == 1 ? DUP : DUP2).box(type);
  }
}
