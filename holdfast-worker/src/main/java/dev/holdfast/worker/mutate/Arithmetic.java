package dev.holdfast.worker.mutate;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;

/** The JVM's binary operations, named by their opcodes for ints. */
final class Arithmetic {
  private Arithmetic() {}

  /** The operation that a slip of the pen would put in this one's place. */
  static int counterpart(int operation) {
    switch (operation) {
      case IADD:
        return ISUB;
      case ISUB:
        return IADD;
      case IMUL:
        return IDIV;
      case IDIV:
      case IREM:
        return IMUL;
      case ISHL:
        return ISHR;
      case ISHR:
      case IUSHR:
        return ISHL;
      case IAND:
        return IOR;
      default:
        return IAND;
    }
  }

  static boolean dividesByZero(int operation, long right) {
    return operation == IDIV && right == 0;
  }

  static int apply(int operation, int left, int right) {
    switch (operation) {
      case IADD:
        return left + right;
      case ISUB:
        return left - right;
      case IMUL:
        return left * right;
      case IDIV:
        return left / right;
      case IREM:
        return left % right;
      case ISHL:
        return left << right;
      case ISHR:
        return left >> right;
      case IUSHR:
        return left >>> right;
      case IAND:
        return left & right;
      case IOR:
        return left | right;
      default:
        return left ^ right;
    }
  }

  static long apply(int operation, long left, long right) {
    switch (operation) {
      case IADD:
        return left + right;
      case ISUB:
        return left - right;
      case IMUL:
        return left * right;
      case IDIV:
        return left / right;
      case IREM:
        return left % right;
      case ISHL:
        return left << right;
      case ISHR:
        return left >> right;
      case IUSHR:
        return left >>> right;
      case IAND:
        return left & right;
      case IOR:
        return left | right;
      default:
        return left ^ right;
    }
  }

  static double apply(int operation, double left, double right) {
    switch (operation) {
      case IADD:
        return left + right;
      case ISUB:
        return left - right;
      case IMUL:
        return left * right;
      case IDIV:
        return left / right;
      default:
        return left % right;
    }
  }
}
