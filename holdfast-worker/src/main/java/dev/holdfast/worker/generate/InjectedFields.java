package dev.holdfast.worker.generate;

import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Nodes;
import dev.holdfast.worker.carve.CarvedCall;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.RecordedSlots;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the private fields that their class at most initializes, so that only reflection can give
 * them another value, as an ORM or a JSON mapper does.
 */
final class InjectedFields {
  private final ClassPath classPath;
  private final Map<String, Set<String>> fieldNamesByClass = new HashMap<>();

  InjectedFields(ClassPath classPath) {
    this.classPath = classPath;
  }

  boolean isAnyUsedBy(CarvedCall call) {
    return Nodes.reachable(call.inputs).stream()
            .filter(node -> node.kind == Node.Kind.OBJECT)
            .anyMatch(
                node -> node.fields.keySet().stream().anyMatch(getFieldNames(node.type)::contains))
        || call.statics.keySet().stream()
            .map(key -> key.split("#", 2))
            .anyMatch(ownerAndName -> getFieldNames(ownerAndName[0]).contains(ownerAndName[1]));
  }

  private Set<String> getFieldNames(String className) {
    Set<String> names = fieldNamesByClass.get(className);
    if (names == null) {
      ClassPath.ClassFile file = classPath.find(className);
      names = file == null ? new HashSet<>() : findFieldNames(RecordedSlots.parseClass(file.bytes));
      fieldNamesByClass.put(className, names);
    }
    return names;
  }

  private Set<String> findFieldNames(ClassNode type) {
    Set<String> names = new HashSet<>();
    for (FieldNode field : type.fields) {
      if ((field.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)) == Opcodes.ACC_PRIVATE) {
        names.add(field.name);
      }
    }
    for (MethodNode method : type.methods) {
      boolean onlyInitializes = method.name.startsWith("<") && method.desc.equals("()V");
      for (AbstractInsnNode instruction : method.instructions) {
        int opcode = instruction.getOpcode();
        if (!onlyInitializes && (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC)) {
          names.remove(((FieldInsnNode) instruction).name);
        }
      }
    }
    names.addAll(getFieldNames(type.superName.replace('/', '.')));
    return names;
  }
}
