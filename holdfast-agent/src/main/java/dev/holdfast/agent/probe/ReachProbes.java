package dev.holdfast.agent.probe;

import org.objectweb.asm.Type;

/**
 * Reports what a method reaches beyond its arguments: static fields, calls that may go to a
 * collaborator, and writes that may disturb another thread's capture.
 */
final class ReachProbes extends ProbeVisitor {
  private static final Type OBJECT = Type.getObjectType("java/lang/Object");

  private final CallProbes calls;
  private final ClassProbes type;
  private final MethodSite method;
  private final int firstSpareLocal;
  private int spareLocals;

  ReachProbes(CallProbes next, ClassProbes type, MethodSite method, int maxLocals) {
    super(next);
    this.calls = next;
    this.type = type;
    this.method = method;
    firstSpareLocal = maxLocals;
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    if (opcode == PUTFIELD && !method.signature.isConstructor()) {
      Type[] value = {Type.getType(descriptor)};
      spill(value);
      show("write", OBJECT);
      reload(value, false);
    }
    super.visitFieldInsn(opcode, owner, name, descriptor);
    if (opcode <= PUTSTATIC && type.mayChange(owner, name)) {
      int field = type.sites.memberNumber(owner, name, descriptor);
      if (opcode == GETSTATIC) {
        show("readStatic", Type.getType(descriptor), field);
      } else {
        push(field);
        hook("writeStatic", "(I)V");
      }
    }
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    boolean isVirtual = opcode == INVOKEVIRTUAL || opcode == INVOKEINTERFACE;
    if (isVirtual && calls.isInBody() && type.mayBeCollaborator(owner, name)) {
      int call = type.sites.memberNumber(owner, name, descriptor);
      Type[] parameters = Type.getArgumentTypes(descriptor);
      calls.callsCollaborators();
      spill(parameters);
      mv.visitInsn(DUP);
      push(call);
      push(method.id);
      hook("call", "(Ljava/lang/Object;II)V");
      reload(parameters, true);
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      show("answer", Type.getReturnType(descriptor), call);
      return;
    }
    if (isVirtual && !method.signature.isConstructor() && changesJdkObject(owner, name)) {
      Type[] parameters = Type.getArgumentTypes(descriptor);
      spill(parameters);
      show("write", OBJECT);
      reload(parameters, false);
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    super.visitMaxs(maxStack, maxLocals + spareLocals);
  }

  // No frame lies between a spill and its reload, so no frame needs to know of these locals.
  private void spill(Type[] values) {
    int size = 0;
    for (Type value : values) {
      size += value.getSize();
    }
    spareLocals = Math.max(spareLocals, size);
    for (int i = values.length - 1; i >= 0; i--) {
      size -= values[i].getSize();
      mv.visitVarInsn(values[i].getOpcode(ISTORE), firstSpareLocal + size);
    }
  }

  private void reload(Type[] values, boolean asArguments) {
    int local = firstSpareLocal;
    for (Type value : values) {
      mv.visitVarInsn(value.getOpcode(ILOAD), local);
      local += value.getSize();
      if (asArguments) {
        show("argument", value);
      }
    }
  }

  private static boolean changesJdkObject(String owner, String name) {
    if (owner.startsWith("java/util/concurrent/atomic/")) {
      return name.contains("And") || name.equals("set") || name.equals("add");
    }
    return owner.startsWith("java/util/")
        && (name.startsWith("put")
            || name.startsWith("add")
            || name.startsWith("remove")
            || name.startsWith("compute")
            || name.equals("merge")
            || name.equals("clear"));
  }
}
