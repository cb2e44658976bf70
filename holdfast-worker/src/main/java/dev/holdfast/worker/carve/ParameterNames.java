package dev.holdfast.worker.carve;

import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.MethodSite;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/** The names of methods' parameters, from their class files. */
final class ParameterNames {
  private final ClassPath classPath;
  private final Predicate<String> isSensitiveName;
  private final Map<String, Map<String, @Nullable String[]>> namesByClass = new HashMap<>();

  ParameterNames(ClassPath classPath, Predicate<String> isSensitiveName) {
    this.isSensitiveName = isSensitiveName;
    this.classPath = classPath;
  }

  /**
   * The names that an input goes by: its parameter's, which may be null, and a setter's own.
   *
   * @param inputCount the number of arguments, plus one if the inputs start with a receiver
   */
  List<@Nullable String> findNames(MethodSite method, int inputIndex, int inputCount) {
    @Nullable String[] names =
        namesByClass
            .computeIfAbsent(method.owner, this::readClass)
            .get(method.name + method.descriptor);
    int index = names == null ? -1 : inputIndex - (inputCount - names.length);
    if (names == null || index < 0) {
      return Collections.singletonList(null);
    }
    return names.length == 1 && method.name.startsWith("set")
        ? Arrays.asList(method.name, names[index])
        : Collections.singletonList(names[index]);
  }

  boolean isSensitive(@Nullable String name) {
    return name != null && isSensitiveName.test(name);
  }

  private Map<String, @Nullable String[]> readClass(String className) {
    Map<String, @Nullable String[]> namesByMethod = new HashMap<>();
    ClassPath.ClassFile file = classPath.find(className);
    if (file != null) {
      ClassNode type = new ClassNode();
      new ClassReader(file.bytes).accept(type, ClassReader.SKIP_FRAMES);
      type.methods.forEach(
          method -> namesByMethod.put(method.name + method.desc, readNames(method)));
    }
    return namesByMethod;
  }

  private static @Nullable String[] readNames(MethodNode method) {
    Type[] types = Type.getArgumentTypes(method.desc);
    @Nullable String[] names = new String[types.length];
    int slot = (method.access & Opcodes.ACC_STATIC) != 0 ? 0 : 1;
    for (int i = 0; i < names.length; slot += types[i++].getSize()) {
      if (method.parameters != null && method.parameters.size() == names.length) {
        names[i] = method.parameters.get(i).name;
      } else if (method.localVariables != null) {
        for (LocalVariableNode variable : method.localVariables) {
          names[i] = names[i] == null && variable.index == slot ? variable.name : names[i];
        }
      }
    }
    return names;
  }
}
