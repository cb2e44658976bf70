package dev.holdfast.core.diff;

import dev.holdfast.explore.build.PortableStep;
import dev.holdfast.explore.diff.Behaviour;
import dev.holdfast.explore.diff.Suspect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.MethodRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** How one build's code differs from another's, leaving out all that cannot matter when it runs. */
final class Changes {
  final Bytecode ours;
  final Bytecode theirs;

  /** Methods with other code there, or other inherited code in their place. */
  final Set<MethodId> changed = new TreeSet<>();

  /** Methods with no counterpart there. */
  final Set<MethodId> onlyOurs = new TreeSet<>();

  /** Public constants with another value there, which callers may have compiled in. */
  final List<Suspect> constants = new ArrayList<>();

  final PrivateNames names = new PrivateNames();

  /**
   * The classes that the other build lacks, as instructions and {@code Class.forName} name them.
   */
  private final Set<String> classesOnlyOurs = new HashSet<>();

  private final Set<String> ownersOfOnlyOurs = new HashSet<>();

  Changes(Bytecode ours, Bytecode theirs) {
    this.ours = ours;
    this.theirs = theirs;
    List<String> differing =
        ours.names().stream()
            .filter(name -> !Arrays.equals(ours.bytes(name), theirs.bytes(name)))
            .toList();
    for (String name : differing) {
      ClassNode own = ours.type(name);
      ClassNode other = theirs.type(name);
      if (own != null && other != null) {
        names.pair(own, other);
        own.fields.forEach(field -> compare(name, field, other));
        compareEnumConstants(name, own, other);
      } else if (other == null) {
        Collections.addAll(classesOnlyOurs, name, name.replace('.', '/'));
      }
    }
    differing.stream().flatMap(name -> ours.methodsOf(name).stream()).forEach(this::compare);
    onlyOurs.forEach(method -> ownersOfOnlyOurs.add(method.owner().replace('.', '/')));
  }

  /** Its name in the other build. */
  MethodId counterpartOf(MethodId id) {
    return new MethodId(
        id.owner(),
        names.mapMethodName(id.owner().replace('.', '/'), id.name(), id.descriptor()),
        id.descriptor());
  }

  /** Whether the instruction uses a class or a method that the other build lacks. */
  boolean linksOnlyHere(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return classesOnlyOurs.contains(call.owner)
          || (ownersOfOnlyOurs.contains(call.owner)
              && onlyOurs.contains(MethodId.of(call.owner, call.name, call.desc)));
    } else if (instruction instanceof FieldInsnNode field) {
      return classesOnlyOurs.contains(field.owner);
    } else if (instruction instanceof LdcInsnNode constant) {
      return constant.cst instanceof Type type
          ? classesOnlyOurs.contains(type.getClassName())
          : constant.cst instanceof String text && classesOnlyOurs.contains(text);
    }
    return instruction instanceof TypeInsnNode type && classesOnlyOurs.contains(type.desc);
  }

  /** Reads of a public static field of both builds, for the value and for the objects in it. */
  List<Suspect> createFieldReads(String className, String fieldName) {
    if (!isPublicStatic(ours, className, fieldName)
        || !isPublicStatic(theirs, className, fieldName)) {
      return List.of();
    }
    return Stream.of("0", "0" + Behaviour.CONTENT)
        .map(
            fact ->
                createSuspect(
                    className, fieldName, PortableStep.readingStatic(className, fieldName), fact))
        .toList();
  }

  private static boolean isPublicStatic(Bytecode code, String className, String fieldName) {
    ClassNode type = code.type(className);
    int flags = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
    return type != null
        && code.isPublic(className)
        && type.fields.stream()
            .anyMatch(
                field ->
                    field.name.equals(fieldName)
                        && (field.access & (flags | Opcodes.ACC_ENUM)) == flags);
  }

  private static Suspect createSuspect(
      String className, String expression, PortableStep step, String fact) {
    String simpleName = className.replaceAll(".*\\.", "").replace('$', '.');
    return new Suspect(
        className + '#' + expression.replace("()", ""),
        List.of(step),
        fact,
        List.of(simpleName + '.' + expression));
  }

  private void compareEnumConstants(String className, ClassNode own, ClassNode other) {
    if (ours.isPublic(className)
        && !DeclarationChanges.listEnumConstants(own)
            .equals(DeclarationChanges.listEnumConstants(other))) {
      constants.add(
          createSuspect(
              className,
              "values()",
              new PortableStep(List.of("call", className, "values", "0")),
              "0"));
    }
  }

  private void compare(MethodId id) {
    MethodNode own = Objects.requireNonNull(ours.method(id));
    MethodNode other = theirs.method(counterpartOf(id));
    if (other == null) {
      boolean replacesOther =
          !ours.has(id, Opcodes.ACC_PRIVATE)
              && theirs.type(id.owner()) != null
              && (id.isInitializer() || theirs.offers(id));
      (replacesOther ? changed : onlyOurs).add(id);
    } else if (!Arrays.equals(codeOf(own, names), codeOf(other, new PrivateNames()))) {
      changed.add(id);
    }
  }

  /** Written into a class of its own, whose constant pool depends on nothing else. */
  private static byte[] codeOf(MethodNode method, PrivateNames names) {
    ClassWriter alone = new ClassWriter(0);
    alone.visit(Opcodes.V1_8, 0, "C", null, null, null);
    MethodVisitor code =
        new MethodRemapper(
            alone.visitMethod(method.access & Opcodes.ACC_STATIC, "m", method.desc, null, null),
            names);
    method.instructions.resetLabels();
    method.tryCatchBlocks.forEach(block -> block.accept(code));
    method.instructions.accept(code);
    return alone.toByteArray();
  }

  private void compare(String className, FieldNode field, ClassNode other) {
    if (other.fields.stream()
        .anyMatch(
            each -> each.name.equals(field.name) && !Objects.equals(each.value, field.value))) {
      constants.addAll(createFieldReads(className, field.name));
    }
  }
}
