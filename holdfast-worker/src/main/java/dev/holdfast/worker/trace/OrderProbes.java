package dev.holdfast.worker.trace;

import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.SWAP;

import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Passes each set or map through {@link ChanceOrder} where the code is about to walk it. */
final class OrderProbes {
  /** The types that a LinkedHashSet or a LinkedHashMap can stand in for. */
  private static final String TYPES =
      "java/(lang/(Iterable|Object)|util/(Collection|Set|Map|HashSet|HashMap))";

  private static final Pattern WALKS_RECEIVER =
      Pattern.compile(
          TYPES + "\\.(iterator|stream|toArray|toString|keySet|values|entrySet|forEach)");
  private static final Pattern WALKS_ARGUMENT =
      Pattern.compile(
          "java/.*\\.(<init>|addAll|putAll|copyOf|join|append|valueOf|toString)\\(.*L"
              + TYPES
              + ";\\).*");

  private OrderProbes() {}

  static void add(MethodNode method, AbstractInsnNode[] own) {
    for (AbstractInsnNode instruction : own) {
      if (instruction instanceof MethodInsnNode
          && ((MethodInsnNode) instruction).owner.startsWith("java/")) {
        add(method, (MethodInsnNode) instruction);
      }
    }
  }

  private static void add(MethodNode method, MethodInsnNode call) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    boolean isVirtual = call.getOpcode() == INVOKEVIRTUAL || call.getOpcode() == INVOKEINTERFACE;
    if (isVirtual
        && arguments.length <= 1
        && WALKS_RECEIVER.matcher(call.owner + '.' + call.name).matches()) {
      int[] pastArgument = arguments.length == 0 ? new int[0] : new int[] {SWAP};
      method.instructions.insertBefore(
          call,
          new Code()
              .op(pastArgument)
              .hook("walk")
              .cast(Type.getObjectType(call.owner))
              .op(pastArgument)
              .done());
    } else if (arguments.length > 0
        && arguments[arguments.length - 1].getSort() == Type.OBJECT
        && WALKS_ARGUMENT.matcher(call.owner + '.' + call.name + call.desc).matches()
        && !(call.name.equals("<init>") && call.desc.endsWith("Object;)V"))) {
      method.instructions.insertBefore(
          call, new Code().hook("walk").cast(arguments[arguments.length - 1]).done());
    }
  }
}
