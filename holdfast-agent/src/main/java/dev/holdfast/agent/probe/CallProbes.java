package dev.holdfast.agent.probe;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Reports a root's entry and return, and any exception that leaves a method. */
final class CallProbes extends ProbeVisitor {
  private static final int PROBE_STACK = 6;
  private static final Object[] NO_LOCALS = {};
  private static final Object[] UNINITIALIZED_LOCALS = {UNINITIALIZED_THIS};
  private static final Object[] THROWABLE = {"java/lang/Throwable"};
  private static final String[] BOXES = {
    "Void", "Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long", "Double"
  };

  private final MethodSite method;
  private final boolean isStatic;
  private final boolean hasFrames;
  private final boolean isConstructor;
  private final Label body = new Label();

  /** A constructor's prologue is the code before its call of {@code super} or {@code this}. */
  private final Label prologueStart = new Label();

  private final Label prologueEnd = new Label();
  private boolean prologueMayThrow;
  private final Type[] parameters;
  private int parametersNamed;
  private int unconstructed;

  /** The body's handler must not cover code in which {@code this} is uninitialized. */
  private int bodyStarts;

  private boolean callsCollaborators;

  CallProbes(MethodVisitor next, MethodSite method, int access, boolean hasFrames) {
    super(next);
    this.method = method;
    this.hasFrames = hasFrames;
    isStatic = (access & ACC_STATIC) != 0;
    isConstructor = method.signature.isConstructor();
    parameters = Type.getArgumentTypes(method.signature.descriptor);
  }

  /** Whether {@code this}, if the method has one, can be passed to a hook here. */
  boolean isInBody() {
    return bodyStarts > 0;
  }

  /** Asks for the handler that tells a collaborator's exception from its answer. */
  void callsCollaborators() {
    callsCollaborators = true;
  }

  @Override
  public void visitParameter(@Nullable String name, int access) {
    if (parametersNamed < parameters.length) {
      method.parameterNames[parametersNamed++] = name;
    }
    super.visitParameter(name, access);
  }

  @Override
  public void visitLocalVariable(
      String name,
      String descriptor,
      @Nullable String signature,
      Label start,
      Label end,
      int index) {
    int local = isStatic ? 0 : 1;
    for (int i = 0; i < parameters.length && local <= index; i++) {
      if (local == index && method.parameterNames[i] == null) {
        method.parameterNames[i] = name;
      }
      local += parameters[i].getSize();
    }
    super.visitLocalVariable(name, descriptor, signature, start, end, index);
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (method.isRoot) {
      reportEntry();
    }
    if (isConstructor) {
      mv.visitLabel(prologueStart);
    } else {
      startBody();
    }
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    prologueMayThrow |= bodyStarts == 0;
    if (opcode == NEW) {
      unconstructed++;
    }
    super.visitTypeInsn(opcode, type);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    boolean initializes = isConstructor && opcode == INVOKESPECIAL && name.equals("<init>");
    boolean initializesThis = initializes && unconstructed == 0;
    if (initializesThis && bodyStarts == 0) {
      mv.visitLabel(prologueEnd);
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    if (initializesThis) {
      startBody();
    } else {
      unconstructed -= initializes ? 1 : 0;
      prologueMayThrow |= bodyStarts == 0;
    }
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    prologueMayThrow |= bodyStarts == 0 && opcode == GETFIELD;
    super.visitFieldInsn(opcode, owner, name, descriptor);
  }

  @Override
  public void visitFrame(
      int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
    if (isConstructor && bodyStarts > 0 && type == F_FULL && localCount > 0) {
      bodyStarts += UNINITIALIZED_THIS.equals(locals[0]) ? 1 : 0;
    }
    super.visitFrame(type, localCount, locals, stackCount, stack);
  }

  @Override
  public void visitInsn(int opcode) {
    prologueMayThrow |= bodyStarts == 0 && opcode > DCONST_1;
    if (method.isRoot && opcode >= IRETURN && opcode <= RETURN) {
      show("exit", Type.getReturnType(method.signature.descriptor), method.id);
    }
    super.visitInsn(opcode);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    if (bodyStarts == 1 && (method.isRoot || callsCollaborators)) {
      Label bodyEnd = new Label();
      mv.visitLabel(bodyEnd);
      addHandler(body, bodyEnd, NO_LOCALS);
      if (method.isRoot && prologueMayThrow) {
        addHandler(prologueStart, prologueEnd, UNINITIALIZED_LOCALS);
      }
    }
    super.visitMaxs(maxStack + PROBE_STACK, maxLocals);
  }

  private void addHandler(Label start, Label end, Object[] locals) {
    Label handler = new Label();
    // Declared last, so that the method's own handlers come first.
    mv.visitTryCatchBlock(start, end, handler, null);
    mv.visitLabel(handler);
    if (hasFrames) {
      mv.visitFrame(F_FULL, locals.length, locals, 1, THROWABLE);
    }
    hit(method.id + MethodSite.THREW);
    showThrowable(method.isRoot ? "fail" : "caught", method.id);
    mv.visitInsn(ATHROW);
  }

  private void startBody() {
    if (bodyStarts++ == 0) {
      mv.visitLabel(body);
    }
  }

  private void reportEntry() {
    Label unwatched = new Label();
    push(method.id);
    hook("enter", "(I)Z");
    mv.visitJumpInsn(IFEQ, unwatched);
    if (isStatic || isConstructor) {
      mv.visitInsn(ACONST_NULL);
    } else {
      mv.visitVarInsn(ALOAD, 0);
    }
    pushArguments();
    push(method.id);
    hook("begin", "(Ljava/lang/Object;[Ljava/lang/Object;I)V");
    mv.visitLabel(unwatched);
    if (hasFrames) {
      mv.visitFrame(F_SAME, 0, null, 0, null);
      // The method's first instruction may have a frame of its own.
      mv.visitInsn(NOP);
    }
  }

  private void pushArguments() {

    push(parameters.length);
    mv.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    int local = isStatic ? 0 : 1;
    for (int i = 0; i < parameters.length; i++) {
      Type type = parameters[i];
      mv.visitInsn(DUP);
      push(i);
      mv.visitVarInsn(type.getOpcode(ILOAD), local);
      if (type.getSort() < Type.ARRAY) {
        String box = "java/lang/" + BOXES[type.getSort()];
        mv.visitMethodInsn(INVOKESTATIC, box, "valueOf", "(" + type + ")L" + box + ";", false);
      }
      mv.visitInsn(AASTORE);
      local += type.getSize();
    }
  }
}
