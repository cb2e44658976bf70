package dev.holdfast.worker.trace;

import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Recognizes the JDK calls that read or write a field without a field instruction. */
final class ReflectionProbes {
  static final String FIELD = "java/lang/reflect/Field";

  private static final Pattern FIELD_ACCESSOR =
      Pattern.compile("[gs]et(Boolean|Byte|Char|Short|Int|Long|Float|Double)?");
  private static final Pattern ACCESSES_FIRST_ARGUMENT =
      Pattern.compile(
          "(sun/misc/Unsafe|java/lang/invoke/VarHandle|java/util/concurrent/atomic/Atomic\\w+FieldUpdater)"
              + "\\.(get|put|set|lazySet|compareAnd|weakCompareAnd|\\w+AndGet)\\w*");
  private static final Pattern ONLY_READS = Pattern.compile("get(?!And)\\w*");

  private ReflectionProbes() {}

  /**
   * The method of {@link Hooks} that takes the call's first argument, after the receiver if that is
   * a Field. Null for any other call.
   */
  static @Nullable String findHook(MethodInsnNode call) {
    if (!call.owner.startsWith("java/") && !call.owner.equals("sun/misc/Unsafe")) {
      return null;
    } else if (!call.desc.startsWith("(L")) {
      return null;
    } else if (call.owner.startsWith("java/io/ObjectOutput")) {
      return call.name.equals("writeObject") || call.name.equals("writeUnshared")
          ? "readGraph"
          : null;
    } else if (call.getOpcode() != INVOKEVIRTUAL) {
      return null;
    } else if (call.owner.equals(FIELD) && FIELD_ACCESSOR.matcher(call.name).matches()) {
      return call.name.startsWith("get") ? "readReflectively" : "writeReflectively";
    } else if (call.owner.equals("java/lang/invoke/MethodHandle")) {
      return call.name.equals("invoke") || call.name.equals("invokeExact")
          ? findHandleHook(call.desc)
          : null;
    } else if (ACCESSES_FIRST_ARGUMENT.matcher(call.owner + '.' + call.name).matches()) {
      return ONLY_READS.matcher(call.name).matches() ? "readUnknownField" : "writeUnknownField";
    }
    return null;
  }

  /** A handle does not reveal its target, so one with a getter's or setter's type counts as one. */
  private static @Nullable String findHandleHook(String descriptor) {
    int argumentCount = Type.getArgumentCount(descriptor);
    if (argumentCount == 1) {
      return "readUnknownField";
    }
    return argumentCount == 2 && descriptor.endsWith(")V") ? "writeUnknownField" : null;
  }
}
