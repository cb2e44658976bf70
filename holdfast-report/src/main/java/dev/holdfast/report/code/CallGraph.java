package dev.holdfast.report.code;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Which of some classes' code can call which of their methods. */
public final class CallGraph {
  private final Map<String, List<String>> supertypes = new HashMap<>();
  private final Set<String> declared = new HashSet<>();
  private final Map<String, List<Call>> bySignature = new HashMap<>();
  private final Map<String, Map<String, List<Call>>> byTarget = new HashMap<>();

  /** A place in a method of a class, which has its binary name. The line is 0 if unknown. */
  public record Caller(String className, String method, int line) {}

  private record Call(Caller caller, String owner, boolean isVirtual) {}

  public void add(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_FRAMES);
    List<String> parents = new ArrayList<>(List.of(String.valueOf(type.superName)));
    parents.addAll(type.interfaces);
    supertypes.put(type.name, parents);
    for (MethodNode method : type.methods) {
      declared.add(type.name + "." + method.name + method.desc);
      int line = 0;
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof LineNumberNode number) {
          line = number.line;
        } else if (instruction instanceof MethodInsnNode call) {
          boolean isVirtual =
              call.getOpcode() == Opcodes.INVOKEVIRTUAL
                  || call.getOpcode() == Opcodes.INVOKEINTERFACE;
          add(call.name + call.desc, new Call(caller(type, method, line), call.owner, isVirtual));
        } else if (instruction instanceof InvokeDynamicInsnNode lambda) {
          for (Object argument : lambda.bsmArgs) {
            if (argument instanceof Handle target) {
              boolean isVirtual =
                  target.getTag() == Opcodes.H_INVOKEVIRTUAL
                      || target.getTag() == Opcodes.H_INVOKEINTERFACE;
              add(
                  target.getName() + target.getDesc(),
                  new Call(caller(type, method, line), target.getOwner(), isVirtual));
            }
          }
        }
      }
    }
  }

  /** Calls of the method, or of one that it overrides. Every class must have been added. */
  public List<Caller> callersOf(String className, ClassCode.Method method) {
    String owner = className.replace('.', '/');
    String signature = method.name() + method.descriptor();
    Map<String, List<Call>> calls = byTarget.computeIfAbsent(signature, this::byDeclaringType);
    return lineage(owner).stream()
        .flatMap(
            type ->
                calls.getOrDefault(type, List.of()).stream()
                    .filter(call -> call.isVirtual || type.equals(owner)))
        .map(Call::caller)
        .distinct()
        .toList();
  }

  private Map<String, List<Call>> byDeclaringType(String signature) {
    return bySignature.getOrDefault(signature, List.of()).stream()
        .collect(
            groupingBy(
                call ->
                    lineage(call.owner).stream()
                        .filter(type -> declared.contains(type + "." + signature))
                        .findFirst()
                        .orElse(call.owner)));
  }

  private static Caller caller(ClassNode type, MethodNode method, int line) {
    return new Caller(type.name.replace('/', '.'), method.name, line);
  }

  private void add(String signature, Call call) {
    // No call of the JDK's classes is kept: each toString would seem to be called from everywhere.
    if (!call.owner.startsWith("java/")) {
      bySignature.computeIfAbsent(signature, none -> new ArrayList<>()).add(call);
    }
  }

  /** The type and those above it, nearest first. */
  private Set<String> lineage(String type) {
    Set<String> found = new LinkedHashSet<>();
    for (Deque<String> open = new ArrayDeque<>(List.of(type)); !open.isEmpty(); ) {
      String next = open.remove();
      if (found.add(next)) {
        open.addAll(supertypes.getOrDefault(next, List.of()));
      }
    }
    return found;
  }
}
