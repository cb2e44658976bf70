package dev.holdfast.check.compile;

import dev.holdfast.core.project.Fingerprint;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * What a class does when it runs, leaving out line numbers and the names of variables.
 *
 * @param shape a fingerprint of all but the method bodies
 * @param methods by name and descriptor
 */
public record ClassCode(long shape, Map<String, Body> methods, Map<String, Object> constants) {
  private static final Set<String> WAYS_OUT =
      Set.of(
          "java/lang/ProcessBuilder.start",
          "java/lang/Runtime.exec",
          "java/security/CodeSource.getLocation");

  /**
   * One method's code.
   *
   * @param escapes whether it may use the project's code where no probe can see: in another
   *     process, or as files
   */
  public record Body(long fingerprint, int firstLine, boolean escapes) {}

  public static ClassCode of(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_FRAMES);
    Map<String, Body> methods = new LinkedHashMap<>();
    for (MethodNode method : type.methods) {
      if (method.instructions.size() > 0) {
        methods.put(method.name + method.desc, bodyOf(method));
        method.instructions.clear();
      }
    }
    Map<String, Object> constants = new HashMap<>();
    for (FieldNode field : type.fields) {
      if (field.value != null) {
        constants.put(field.name, field.value);
      }
    }
    // The table also lists other classes' members, as soon as a body uses one.
    type.innerClasses.removeIf(inner -> !inner.name.startsWith(type.name));
    ClassWriter shape = new ClassWriter(0);
    type.accept(shape);
    return new ClassCode(new Fingerprint().add(shape.toByteArray()).value(), methods, constants);
  }

  /** Whether the other class lacks this method, or has other code for it. */
  public boolean differsIn(String method, @Nullable ClassCode other) {
    Body theirs = other == null ? null : other.methods.get(method);
    return theirs == null
        || theirs.fingerprint != Objects.requireNonNull(methods.get(method)).fingerprint;
  }

  private static Body bodyOf(MethodNode method) {
    int firstLine = 0;
    boolean escapes = false;
    for (AbstractInsnNode step : method.instructions.toArray()) {
      if (step instanceof LineNumberNode line) {
        firstLine = firstLine == 0 ? line.line : firstLine;
        method.instructions.remove(line);
      } else if (step instanceof MethodInsnNode call) {
        escapes |=
            call.owner.startsWith("java/") && WAYS_OUT.contains(call.owner + "." + call.name);
      } else if (step instanceof LdcInsnNode load && load.cst instanceof String text) {
        escapes |=
            text.equals("java.class.path") || text.matches("(\\./)?src(/main(/java(/.*)?)?)?/?");
      }
    }
    method.localVariables = null;
    ClassWriter alone = new ClassWriter(0);
    alone.visit(Opcodes.V1_8, 0, "C", null, null, null);
    method.accept(alone);
    return new Body(new Fingerprint().add(alone.toByteArray()).value(), firstLine, escapes);
  }
}
