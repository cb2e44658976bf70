package dev.holdfast.core.diff;

import dev.holdfast.core.program.ClassIndex;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.Instrumenter;
import dev.holdfast.worker.trace.MethodSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes of one build, without their debug data. */
final class Bytecode {
  private final ClassIndex index;
  private final ClassPath classPath;
  private final Set<String> names;
  private final Map<String, Optional<ClassNode>> classes = new HashMap<>();
  private final Map<String, Optional<ClassNode>> classesWithLines = new HashMap<>();

  Bytecode(ClassIndex index) throws IOException {
    this.index = index;
    classPath =
        new ClassPath(index.classPath().stream().map(Path::toString).toList(), index.getRelease());
    names = new TreeSet<>(index.names());
  }

  /** Sorted. */
  Set<String> names() {
    return names;
  }

  byte @Nullable [] bytes(String className) {
    ClassPath.ClassFile file = classPath.find(className);
    return file == null ? null : file.bytes;
  }

  /** Null for a class that is absent or unreadable. It is not kept, unlike {@link #type}'s. */
  @Nullable ClassNode read(String className) {
    return read(className, ClassReader.SKIP_DEBUG);
  }

  /** Null if the method is absent. */
  @Nullable MethodNode readWithLines(MethodId id) {
    return findMethod(
        classesWithLines
            .computeIfAbsent(id.owner(), name -> Optional.ofNullable(read(name, 0)))
            .orElse(null),
        id);
  }

  boolean isInJar(String className) {
    return Files.isRegularFile(index.homeOf(className));
  }

  private @Nullable ClassNode read(String className, int flags) {
    byte[] bytes = bytes(className);
    ClassNode type = new ClassNode();
    try {
      if (bytes != null) {
        new ClassReader(bytes).accept(type, flags | ClassReader.SKIP_FRAMES);
      }
      return bytes == null ? null : type;
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      return null;
    }
  }

  @Nullable ClassNode type(String className) {
    return classes.computeIfAbsent(className, name -> Optional.ofNullable(read(name))).orElse(null);
  }

  @Nullable MethodNode method(MethodId id) {
    return findMethod(type(id.owner()), id);
  }

  private static @Nullable MethodNode findMethod(@Nullable ClassNode type, MethodId id) {
    return type == null
        ? null
        : type.methods.stream()
            .filter(each -> each.name.equals(id.name()) && each.desc.equals(id.descriptor()))
            .findFirst()
            .orElse(null);
  }

  List<MethodId> methodsOf(String className) {
    ClassNode type = type(className);
    return type == null
        ? List.of()
        : type.methods.stream().map(each -> new MethodId(className, each.name, each.desc)).toList();
  }

  /**
   * The class, and all that it extends or implements, as far as this build and the JDK hold them.
   */
  Set<String> ancestry(String className) {
    Set<String> found = new LinkedHashSet<>(List.of(className));
    ClassNode type = type(className);
    if (type != null) {
      Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
          .forEach(parent -> found.addAll(ancestry(parent.replace('/', '.'))));
    } else {
      findInJdk(className)
          .ifPresent(
              jdkClass ->
                  Types.supertypes(jdkClass).forEach(parent -> found.add(parent.getName())));
    }
    return found;
  }

  /** Whether its class declares or inherits such a method. */
  boolean offers(MethodId id) {
    return id.name().startsWith("<")
        ? method(id) != null
        : ancestry(id.owner()).stream()
            .anyMatch(type -> method(id.in(type)) != null || isInJdk(id.in(type)));
  }

  /** Whether the JDK may call it: it overrides a method of a JDK type other than Object. */
  boolean overridesJdkMethod(MethodId id) {
    return ancestry(id.owner()).stream()
        .anyMatch(type -> !type.equals("java.lang.Object") && isInJdk(id.in(type)));
  }

  private static boolean isInJdk(MethodId id) {
    return findInJdk(id.owner()).stream()
        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
        .anyMatch(
            method ->
                (method.getModifiers() & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) != 0
                    && method.getName().equals(id.name())
                    && MethodSite.descriptorOf(method).equals(id.descriptor()));
  }

  private static Optional<Class<?>> findInJdk(String className) {
    try {
      return Optional.of(Class.forName(className, false, ClassLoader.getPlatformClassLoader()));
    } catch (ClassNotFoundException absentOrOfAnotherJdk) {
      return Optional.empty();
    }
  }

  boolean isSynthetic(String className) {
    ClassNode type = type(className);
    return type != null && (type.access & Opcodes.ACC_SYNTHETIC) != 0;
  }

  boolean isPublic(String className) {
    ClassNode type = type(className);
    return type != null
        && (type.access & Opcodes.ACC_PUBLIC) != 0
        && type.innerClasses.stream()
            .filter(inner -> inner.name.equals(type.name))
            .allMatch(
                inner ->
                    (inner.access & Opcodes.ACC_PUBLIC) != 0
                        && inner.outerName != null
                        && isPublic(inner.outerName.replace('/', '.')));
  }

  /** Whether the method's access flags hold any of these. */
  boolean has(MethodId id, int flags) {
    MethodNode method = method(id);
    return method != null && (method.access & flags) != 0;
  }

  /** Whether a worker can tell that it ran. */
  boolean isWatchable(MethodId id) {
    ClassNode type = type(id.owner());
    MethodNode method = method(id);
    return type != null
        && method != null
        && method.instructions.size() > 0
        && !id.isInitializer()
        && Instrumenter.isWrittenByHand(type, method)
        && !((type.access & Opcodes.ACC_ENUM) != 0 && id.name().matches("values|valueOf"));
  }
}
