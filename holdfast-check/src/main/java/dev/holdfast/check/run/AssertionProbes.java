package dev.holdfast.check.run;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Notes the actual value before each assertion: a failure's message shows too little of it. */
public final class AssertionProbes {
  /** The methods that get a probe. Ordinals within a line count calls of these. */
  public static final Set<String> NAMES =
      Set.of(
          "assertEquals",
          "assertArrayEquals",
          "assertIterableEquals",
          "assertSame",
          "assertTrue",
          "assertFalse",
          "assertNull",
          "assertNotNull",
          "assertThat",
          "verify");

  private static final Method ASSERTING =
      Method.getMethod("void asserting(Object, boolean, int, int)");

  private AssertionProbes() {}

  static void addTo(MethodNode method) {
    Map<Integer, Integer> countByLine = new HashMap<>();
    int firstFree = method.maxLocals;
    int line = 0;
    for (AbstractInsnNode step : method.instructions.toArray()) {
      if (step instanceof LineNumberNode number) {
        line = number.line;
      } else if (step instanceof MethodInsnNode call
          && NAMES.contains(call.name)
          && !call.desc.startsWith("()")) {
        int ordinal = countByLine.merge(line, 1, Integer::sum) - 1;
        method.instructions.insertBefore(call, probe(call, firstFree, line, ordinal));
        method.maxLocals =
            Math.max(
                method.maxLocals, firstFree + (Type.getArgumentsAndReturnSizes(call.desc) >> 2));
      }
    }
    method.maxStack += 4;
  }

  /** Parks the arguments in new variables, reports one, and puts them all back. */
  private static InsnList probe(MethodInsnNode call, int firstFree, int line, int ordinal) {
    MethodNode code = new MethodNode();
    Type[] types = Type.getArgumentTypes(call.desc);
    int[] slots = new int[types.length];
    for (int i = 0; i < types.length; i++) {
      slots[i] = i == 0 ? firstFree : slots[i - 1] + types[i - 1].getSize();
    }
    for (int i = types.length - 1; i >= 0; i--) {
      code.visitVarInsn(types[i].getOpcode(Opcodes.ISTORE), slots[i]);
    }
    int actual = indexOfActual(call, types);
    code.visitVarInsn(types[actual].getOpcode(Opcodes.ILOAD), slots[actual]);
    GeneratorAdapter generator = new GeneratorAdapter(code, Opcodes.ACC_STATIC, "probe", "()V");
    generator.valueOf(types[actual]);
    generator.push(types[actual].getSort() < Type.ARRAY);
    generator.push(line);
    generator.push(ordinal);
    generator.invokeStatic(Type.getObjectType(Probing.PROBES), ASSERTING);
    for (int i = 0; i < types.length; i++) {
      code.visitVarInsn(types[i].getOpcode(Opcodes.ILOAD), slots[i]);
    }
    return code.instructions;
  }

  private static int indexOfActual(MethodInsnNode call, Type[] types) {
    int values = call.name.endsWith("Equals") || call.name.equals("assertSame") ? 2 : 1;
    boolean messageFirst =
        !call.owner.startsWith("org/junit/jupiter/")
            && types.length > values
            && types[0].equals(Type.getType(String.class));
    return Math.min(types.length - 1, messageFirst ? values : values - 1);
  }
}
