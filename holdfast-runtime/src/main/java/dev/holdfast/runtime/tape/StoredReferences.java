package dev.holdfast.runtime.tape;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Handles a constant such as {@code IDS = UUID::randomUUID} in a class that was initialized before
 * the agent attached. That object calls the JDK for good, so the class's own reads of the field
 * evaluate the method reference again, at a site that can be rewritten.
 */
final class StoredReferences {
  private StoredReferences() {}

  /** Returns the same array if the class has no such constant. */
  static byte[] inline(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    if (!TapeSites.mayHaveSites(reader)) {
      return classFile;
    }
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    Map<String, InvokeDynamicInsnNode> references = findReferences(type);
    if (references.isEmpty()) {
      return classFile;
    }
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        InvokeDynamicInsnNode site =
            references.get(getOwnField(type, instruction, Opcodes.GETSTATIC));
        if (site != null && !method.name.equals("<clinit>")) {
          method.instructions.set(instruction, site.clone(Collections.emptyMap()));
        }
      }
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    type.accept(writer);
    return writer.toByteArray();
  }

  /**
   * By field name: the final fields whose one assignment is a played reference that captures
   * nothing.
   */
  private static Map<String, InvokeDynamicInsnNode> findReferences(ClassNode type) {
    Map<String, InvokeDynamicInsnNode> references = new HashMap<>();
    Set<String> assigned = new HashSet<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        String field = getOwnField(type, instruction, Opcodes.PUTSTATIC);
        AbstractInsnNode value = instruction.getPrevious();
        if (field != null && !assigned.add(field)) {
          references.remove(field);
        } else if (field != null && value instanceof InvokeDynamicInsnNode) {
          references.put(field, (InvokeDynamicInsnNode) value);
        }
      }
    }
    references
        .values()
        .removeIf(site -> !site.desc.startsWith("()") || SiteCode.findReferenceHook(site) == null);
    type.fields.stream()
        .filter(field -> (field.access & Opcodes.ACC_FINAL) == 0)
        .forEach(field -> references.remove(field.name));
    return references;
  }

  static @Nullable String getOwnField(ClassNode type, AbstractInsnNode instruction, int opcode) {
    FieldInsnNode access = instruction.getOpcode() == opcode ? (FieldInsnNode) instruction : null;
    return access != null && access.owner.equals(type.name) ? access.name : null;
  }
}
