package dev.holdfast.core.diff;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Who may call whom in one build, judged by the class hierarchy. */
final class CallGraph {
  private record Call(MethodId from, String owner) {}

  private final Bytecode code;

  /** By the callee's name and descriptor. */
  private final Map<String, List<Call>> calls = new HashMap<>();

  private final Map<String, Set<MethodId>> staticReaders = new HashMap<>();
  private final Map<String, List<String>> children = new HashMap<>();
  private final Map<MethodId, Set<MethodId>> callers = new HashMap<>();

  /** {@code visitor} sees every instruction of the build, so that it is read only once. */
  CallGraph(Bytecode code, BiConsumer<MethodId, AbstractInsnNode> visitor) {
    this.code = code;
    for (String name : code.names()) {
      ClassNode type = code.read(name);
      if (type != null) {
        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
            .forEach(
                parent ->
                    children
                        .computeIfAbsent(parent.replace('/', '.'), none -> new ArrayList<>())
                        .add(name));
        type.methods.forEach(
            method -> add(new MethodId(name, method.name, method.desc), method, visitor));
      }
    }
  }

  private void add(
      MethodId from, MethodNode method, BiConsumer<MethodId, AbstractInsnNode> visitor) {
    for (MethodId callee : calleesOf(method)) {
      calls
          .computeIfAbsent(callee.name() + callee.descriptor(), none -> new ArrayList<>())
          .add(new Call(from, callee.owner()));
    }
    for (AbstractInsnNode instruction : method.instructions) {
      visitor.accept(from, instruction);
      if (instruction instanceof FieldInsnNode field
          && field.getOpcode() == Opcodes.GETSTATIC
          && !field.owner.startsWith("java/")) {
        staticReaders
            .computeIfAbsent(field.owner.replace('/', '.'), none -> new LinkedHashSet<>())
            .add(from);
      }
    }
  }

  /** As the calls name them, leaving out the JDK's. */
  static Set<MethodId> calleesOf(MethodNode method) {
    Set<MethodId> callees = new LinkedHashSet<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        callees.add(MethodId.of(call.owner, call.name, call.desc));
      } else if (instruction instanceof InvokeDynamicInsnNode call) {
        for (Object argument : call.bsmArgs) {
          if (argument instanceof Handle handle && handle.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
            callees.add(MethodId.of(handle.getOwner(), handle.getName(), handle.getDesc()));
          }
        }
      }
    }
    callees.removeIf(callee -> callee.owner().startsWith("java."));
    return callees;
  }

  /** The methods that use what the class's static initializer made. */
  Set<MethodId> usersOfStatics(String className) {
    ClassNode type = code.type(className);
    if (type != null && (type.access & Opcodes.ACC_ENUM) != 0) {
      return new LinkedHashSet<>(code.methodsOf(className));
    }
    return staticReaders.getOrDefault(className, Set.of());
  }

  Set<MethodId> callersOf(MethodId method) {
    return callers.computeIfAbsent(
        method,
        none -> {
          Set<String> family = new HashSet<>(List.of(method.owner()));
          if (!method.name().startsWith("<") && !code.has(method, Opcodes.ACC_PRIVATE)) {
            family.addAll(code.ancestry(method.owner()));
            family.addAll(descendantsOf(method.owner()));
          }
          return calls.getOrDefault(method.name() + method.descriptor(), List.of()).stream()
              .filter(call -> family.contains(call.owner))
              .map(Call::from)
              .collect(Collectors.toCollection(LinkedHashSet::new));
        });
  }

  Set<String> descendantsOf(String className) {
    Set<String> found = new LinkedHashSet<>();
    for (String child : children.getOrDefault(className, List.of())) {
      found.add(child);
      found.addAll(descendantsOf(child));
    }
    return found;
  }
}
