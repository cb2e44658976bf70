package dev.holdfast.explore.build;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import dev.holdfast.worker.trace.ClassPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Which of the program's classes extend a type or give one, read without loading any. */
public final class ProgramIndex {
  private final ClassPath classPath;
  private final List<String> classNames;
  private final Map<String, List<String>> subtypes = new HashMap<>();
  private final Map<String, Set<String>> givers = new HashMap<>();
  private boolean isRead;

  public ProgramIndex(ClassPath classPath, List<String> classNames) {
    this.classPath = classPath;
    this.classNames = classNames;
  }

  /** With its code. Null for a class that is not on the class path. */
  public @Nullable ClassNode read(String className) {
    ClassPath.ClassFile file = classPath.find(className);
    if (file == null) {
      return null;
    }
    ClassNode node = new ClassNode();
    new ClassReader(file.bytes).accept(node, ClassReader.SKIP_FRAMES);
    return node;
  }

  /** The type itself, then its subtypes, nearest first. */
  List<String> family(String className) {
    readAll();
    List<String> family = new ArrayList<>(Collections.singletonList(className));
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < family.size(); i++) {
      subtypes.getOrDefault(family.get(i), Collections.emptyList()).stream()
          .filter(seen::add)
          .forEach(family::add);
    }
    return family;
  }

  /** The classes with a method that returns exactly this type, or a static field of it. */
  Set<String> giversOf(String className) {
    readAll();
    return givers.getOrDefault(className, Collections.emptySet());
  }

  private void readAll() {
    for (String name : isRead ? Collections.<String>emptyList() : classNames) {
      ClassPath.ClassFile file = classPath.find(name);
      try {
        if (file != null) {
          new ClassReader(file.bytes)
              .accept(new Indexer(name), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        }
      } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
        // The JVM could not load it either.
      }
    }
    isRead = true;
  }

  private final class Indexer extends ClassVisitor {
    private final String className;

    Indexer(String className) {
      super(Opcodes.ASM9);
      this.className = className;
    }

    @Override
    public void visit(
        int version, int access, String name, String signature, String parent, String[] faces) {
      Stream.concat(Stream.of(parent), Stream.of(faces))
          .filter(Objects::nonNull)
          .forEach(
              type ->
                  subtypes
                      .computeIfAbsent(type.replace('/', '.'), none -> new ArrayList<>())
                      .add(className));
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access, String name, String descriptor, String signature, Object value) {
      if ((access & ACC_STATIC) != 0) {
        gives(access, descriptor);
      }
      return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] thrown) {
      gives(access, descriptor.substring(descriptor.indexOf(')') + 1));
      return null;
    }

    private void gives(int access, String type) {
      if ((access & (ACC_PRIVATE | ACC_SYNTHETIC)) == 0
          && type.startsWith("L")
          && !type.startsWith("Ljava/")) {
        givers
            .computeIfAbsent(
                type.substring(1, type.length() - 1).replace('/', '.'), none -> new TreeSet<>())
            .add(className);
      }
    }
  }
}
