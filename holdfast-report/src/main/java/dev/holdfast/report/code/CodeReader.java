package dev.holdfast.report.code;

import static java.util.stream.Collectors.groupingBy;

import dev.holdfast.worker.mutate.Mutant;
import dev.holdfast.worker.mutate.MutantProbes;
import dev.holdfast.worker.mutate.Mutants;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.Detail;
import dev.holdfast.worker.trace.Instrumenter;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Has the workers' own instrumenter number the slots and mutants of classes, so that the numbers
 * agree with theirs. The result is thrown away, and nothing is loaded.
 */
public final class CodeReader {
  private final Map<MethodSite, List<Slot>> slots = new HashMap<>();
  private final Map<MethodSite, ClassCode.Method> methods = new LinkedHashMap<>();
  private int slotsSeen;

  private CodeReader() {}

  /** Takes class files by their binary names. */
  public static List<ClassCode> read(Map<String, byte[]> classFiles) {
    CodeReader reader = new CodeReader();
    classFiles.forEach(
        (name, bytes) ->
            new Instrumenter(Detail.SLOTS, any -> true)
                .adding(reader::addMethod)
                .adding(MutantProbes.ADDITION)
                .rewrite(name, bytes, ClassPath.empty()));
    for (Mutant mutant : Mutants.all()) {
      ClassCode.Method method = reader.methods.get(mutant.method);
      if (method != null) {
        method.mutants().add(mutant);
      }
    }
    Map<String, List<MethodSite>> byOwner =
        reader.methods.keySet().stream().collect(groupingBy(site -> site.owner));
    List<ClassCode> classes = new ArrayList<>();
    classFiles.forEach(
        (name, bytes) -> {
          List<MethodSite> own = byOwner.getOrDefault(name, List.of());
          classes.add(
              new ClassCode(
                  name, sourcePathOf(bytes), own.stream().map(reader.methods::get).toList()));
        });
    return classes;
  }

  /** Such as com/acme/Cart.java. */
  public static String sourcePathOf(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
    int simpleName = type.name.lastIndexOf('/') + 1;
    String outermost = type.name.substring(simpleName).replaceFirst("(?<=.)\\$.*", "");
    return type.name.substring(0, simpleName)
        + (type.sourceFile == null ? outermost + ".java" : type.sourceFile);
  }

  private void addMethod(
      ClassNode type, MethodNode method, MethodSite site, AbstractInsnNode[] own) {
    for (; slotsSeen < Sites.slotCount(); slotsSeen++) {
      Slot slot = Sites.slot(slotsSeen);
      slots.computeIfAbsent(slot.method, none -> new ArrayList<>()).add(slot);
    }
    List<Slot> ownSlots = slots.get(site);
    if (ownSlots != null) {
      Flow flow = new Flow(own, ownSlots, -1 - site.id);
      boolean isEnum = (type.access & Opcodes.ACC_ENUM) != 0;
      methods.put(
          site,
          new ClassCode.Method(
              site.toString(),
              site.name,
              site.descriptor,
              parameterNames(method),
              site.name.equals("<clinit>") || (isEnum && site.isConstructor()),
              flow.lines(),
              ownSlots.get(0).stableId,
              flow.stretches(),
              new ArrayList<>()));
    }
  }

  private static List<String> parameterNames(MethodNode method) {
    Map<Integer, String> byIndex = new HashMap<>();
    if (method.localVariables != null) {
      method.localVariables.forEach(variable -> byIndex.putIfAbsent(variable.index, variable.name));
    }
    List<String> names = new ArrayList<>();
    int index = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      String name = byIndex.get(index);
      if (name == null) {
        return List.of();
      }
      names.add(name);
      index += parameter.getSize();
    }
    return names;
  }
}
