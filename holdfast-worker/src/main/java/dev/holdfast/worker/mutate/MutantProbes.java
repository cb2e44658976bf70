package dev.holdfast.worker.mutate;

import static dev.holdfast.worker.mutate.Mutant.Kind.FIXED_CONDITION;
import static dev.holdfast.worker.mutate.Mutant.Kind.MOVED_BOUNDARY;
import static dev.holdfast.worker.mutate.Mutant.Kind.NEGATED_CONDITION;
import static dev.holdfast.worker.mutate.Mutant.Kind.OTHER_CONSTANT;
import static dev.holdfast.worker.mutate.Mutant.Kind.OTHER_OPERATOR;
import static dev.holdfast.worker.mutate.Mutant.Kind.OTHER_RESULT;
import static dev.holdfast.worker.mutate.Mutant.Kind.SKIPPED_ASSIGNMENT;
import static dev.holdfast.worker.mutate.Mutant.Kind.SKIPPED_CALL;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DNEG;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.SIPUSH;

import dev.holdfast.worker.trace.Addition;
import dev.holdfast.worker.trace.Instrumenter;
import dev.holdfast.worker.trace.MethodSite;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Compiles all the mutants of one method into it. No jump is added, so no frame changes. */
public final class MutantProbes {
  /** Mutates the included classes of an {@link Instrumenter}. */
  public static final Addition ADDITION = MutantProbes::add;

  static final String HOOKS = Type.getInternalName(MutantHooks.class);

  /** The JVM orders its six integer conditions in pairs: EQ NE, LT GE, GT LE. */
  private static final String[] COMPARISONS = {"equal", "less", "greater"};

  /** In the order of the JVM's arithmetic and return opcodes. */
  private static final Type[] NUMBERS = {
    Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE
  };

  private final ClassNode type;
  private final MethodNode method;
  private final MethodSite site;
  private final AbstractInsnNode[] own;
  private final MethodNode buffer = new MethodNode();
  private final InstructionAdapter out = new InstructionAdapter(buffer);
  private int index;
  private int line;
  private int point;

  private MutantProbes(ClassNode type, MethodNode method, MethodSite site, AbstractInsnNode[] own) {
    this.type = type;
    this.method = method;
    this.site = site;
    this.own = own;
  }

  private static void add(
      ClassNode type, MethodNode method, MethodSite site, AbstractInsnNode[] own) {
    if (site.included
        && Instrumenter.isWrittenByHand(type, method)
        && !method.name.equals("<clinit>")) {
      new MutantProbes(type, method, site, own).mutateAll();
    }
  }

  private void mutateAll() {
    AbstractInsnNode endOfAssert = null;
    for (index = 0; index < own.length; index++) {
      AbstractInsnNode instruction = own[index];
      if (instruction instanceof LineNumberNode) {
        line = ((LineNumberNode) instruction).line;
      } else if (endOfAssert != null) {
        endOfAssert = instruction == endOfAssert ? null : endOfAssert;
      } else if (instruction instanceof FieldInsnNode
          && ((FieldInsnNode) instruction).name.equals("$assertionsDisabled")
          && own[index + 1] instanceof JumpInsnNode) {
        endOfAssert = ((JumpInsnNode) own[index + 1]).label;
      } else {
        mutate(instruction);
      }
    }
  }

  private void mutate(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof JumpInsnNode && opcode != GOTO && opcode != JSR) {
      mutateCondition((JumpInsnNode) instruction);
    } else if (opcode >= INEG && opcode <= DNEG) {
      mutateNegation(instruction, NUMBERS[opcode - INEG]);
    } else if (opcode >= IADD && opcode <= LXOR) {
      mutateArithmetic(instruction, NUMBERS[opcode < INEG ? opcode % 4 : opcode % 2]);
    } else if (opcode == IINC) {
      mutateIncrement((IincInsnNode) instruction);
    } else if (opcode >= IRETURN && opcode <= ARETURN) {
      mutateResult(instruction, Type.getReturnType(method.desc));
    } else if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
      mutateConstant(instruction, opcode - ICONST_0);
    } else if (opcode == BIPUSH || opcode == SIPUSH) {
      mutateConstant(instruction, ((IntInsnNode) instruction).operand);
    } else if (Bypass.canSkip(type, method, instruction, opcodeAt(index + 1))
        && isPoint(opcode == PUTFIELD ? SKIPPED_ASSIGNMENT : SKIPPED_CALL)) {
      method.instructions.set(instruction, Bypass.around(instruction, type, point));
    }
  }

  private void mutateCondition(JumpInsnNode jump) {
    int opcode = jump.getOpcode();
    boolean onObjects = opcode >= IF_ACMPEQ;
    int comparison = onObjects ? 0 : (opcode - IFEQ) % 6 / 2;
    if (!isPoint(
        NEGATED_CONDITION,
        comparison == 0 ? null : MOVED_BOUNDARY,
        FIXED_CONDITION,
        FIXED_CONDITION)) {
      return;
    }
    if (opcode <= IFLE || opcode >= IFNULL) {
      out.visitInsn(onObjects ? ACONST_NULL : ICONST_0);
    }
    hook(
        onObjects ? "same" : COMPARISONS[comparison],
        onObjects ? "(Ljava/lang/Object;Ljava/lang/Object;I)Z" : "(III)Z");
    method.instructions.insertBefore(jump, buffer.instructions);
    boolean jumpsWhenTrue = (opcode - (opcode >= IFNULL ? IFNULL : IFEQ)) % 2 == 0;
    jump.setOpcode(jumpsWhenTrue ? IFNE : IFEQ);
  }

  private void mutateArithmetic(AbstractInsnNode instruction, Type number) {
    int operation = instruction.getOpcode() - Arrays.asList(NUMBERS).indexOf(number);
    if (isPoint(OTHER_OPERATOR)) {
      out.iconst(operation);
      Type right = operation >= ISHL && operation <= IUSHR ? Type.INT_TYPE : number;
      hook("compute", "(" + number + right + "II)" + number);
      replace(instruction);
    }
  }

  private void mutateNegation(AbstractInsnNode negation, Type number) {
    if (isPoint(OTHER_OPERATOR)) {
      out.neg(number);
      out.visitInsn(number.getSize() == 1 ? DUP : DUP2);
      out.neg(number);
      either(number);
      replace(negation);
    }
  }

  private void mutateIncrement(IincInsnNode increment) {
    if (isPoint(OTHER_OPERATOR)) {
      out.load(increment.var, Type.INT_TYPE);
      out.iconst(increment.incr);
      out.iconst(-increment.incr);
      either(Type.INT_TYPE);
      out.add(Type.INT_TYPE);
      out.store(increment.var, Type.INT_TYPE);
      replace(increment);
    }
  }

  /**
   * Leaves out sizes, the indices of array initializers, and what other operators already change.
   */
  private void mutateConstant(AbstractInsnNode constant, int value) {
    int next = opcodeAt(index + 1);
    boolean isDull =
        opcodeAt(index - 1) == DUP
            || next == NEWARRAY
            || next == ANEWARRAY
            || next == IRETURN
            || (next >= IF_ICMPEQ && next <= IF_ICMPLE)
            || (next >= IASTORE && next <= SASTORE)
            || (value >> 1 == 0 && (next == GOTO || opcodeAt(index - 1) < 0));
    if (!isDull && isPoint(OTHER_CONSTANT)) {
      out.iconst(value == 1 ? 0 : value + 1);
      either(Type.INT_TYPE);
      method.instructions.insert(constant, buffer.instructions);
    }
  }

  private void mutateResult(AbstractInsnNode exit, Type result) {
    int sort = result.getSort();
    int empty = EmptyValues.indexOf(result.getClassName());
    // To return a constant in place of the same constant is no change.
    int before = opcodeAt(index - 1);
    boolean isZero =
        Arrays.asList(ACONST_NULL, ICONST_0, LCONST_0, FCONST_0, DCONST_0).contains(before);
    boolean hasSecond = sort == Type.BOOLEAN ? before != ICONST_1 : empty >= 0;
    if (!isPoint(isZero ? null : OTHER_RESULT, hasSecond ? OTHER_RESULT : null)) {
      return;
    } else if (sort == Type.BOOLEAN) {
      hook("truth", "(ZI)Z");
    } else if (sort >= Type.ARRAY) {
      out.iconst(empty);
      hook("result", "(Ljava/lang/Object;II)Ljava/lang/Object;");
      out.checkcast(result);
    } else {
      Type number = NUMBERS[exit.getOpcode() - IRETURN];
      out.iconst(0);
      out.cast(Type.INT_TYPE, number);
      either(number);
    }
    method.instructions.insertBefore(exit, buffer.instructions);
  }

  private int opcodeAt(int at) {
    return at >= 0 && at < own.length ? own[at].getOpcode() : -1;
  }

  private boolean isPoint(Mutant.@Nullable Kind... variants) {
    point = Mutants.point(site, index, line, variants);
    return point != Mutants.NONE;
  }

  private void either(Type number) {
    hook("either", "(" + number + number + "I)" + number);
  }

  private void hook(String name, String descriptor) {
    out.iconst(point);
    out.invokestatic(HOOKS, name, descriptor, false);
  }

  private void replace(AbstractInsnNode instruction) {
    method.instructions.insertBefore(instruction, buffer.instructions);
    method.instructions.remove(instruction);
  }
}
