package dev.holdfast.worker.observe;

import dev.holdfast.worker.trace.ProgramLoader;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds in bytecode which of its object's fields a method reads. */
final class FieldReads {
  private FieldReads() {}

  /** The names of the fields that {@code method} reads, itself or through its class's getters. */
  static Set<String> findReadBy(Method method) {
    Set<String> names = new HashSet<>();
    if (ProgramLoader.loaded(method.getDeclaringClass())) {
      collect(
          CallSites.getCode(method.getDeclaringClass()),
          CallSites.key(method),
          new HashSet<>(),
          names);
    }
    return names;
  }

  private static void collect(
      ClassNode type, String methodKey, Set<String> visited, Set<String> names) {
    for (MethodNode method : type.methods) {
      if (!methodKey.equals(method.name + method.desc) || !visited.add(methodKey)) {
        continue;
      }
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() == Opcodes.GETFIELD) {
          names.add(((FieldInsnNode) instruction).name);
        } else if (instruction instanceof MethodInsnNode) {
          MethodInsnNode call = (MethodInsnNode) instruction;
          if (call.owner.equals(type.name) && call.desc.startsWith("()")) {
            collect(type, call.name + call.desc, visited, names);
          }
        }
      }
    }
  }

  /** Whether {@code method} only returns {@code field}, perhaps through one wrapping call. */
  static boolean isGetterOf(Method method, Field field) {
    if (method.getParameterCount() > 0 || !ProgramLoader.loaded(method.getDeclaringClass())) {
      return false;
    }
    for (MethodNode code : CallSites.getCode(method.getDeclaringClass()).methods) {
      if (CallSites.key(method).equals(code.name + code.desc)) {
        List<AbstractInsnNode> instructions =
            Arrays.stream(code.instructions.toArray())
                .filter(each -> each.getOpcode() >= 0)
                .collect(Collectors.toList());
        if (instructions.size() == 4 && isWrappingCall(instructions.get(2))) {
          instructions.remove(2);
        }
        return instructions.size() == 3
            && instructions.get(1).getOpcode() == Opcodes.GETFIELD
            && ((FieldInsnNode) instructions.get(1)).name.equals(field.getName());
      }
    }
    return false;
  }

  private static boolean isWrappingCall(AbstractInsnNode instruction) {
    return instruction.getOpcode() == Opcodes.INVOKESTATIC
        && ((MethodInsnNode) instruction).name.matches("unmodifiable.*|copyOf|ofNullable|valueOf");
  }
}
