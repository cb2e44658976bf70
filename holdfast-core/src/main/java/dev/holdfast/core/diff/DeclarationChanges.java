package dev.holdfast.core.diff;

import dev.holdfast.agent.rules.Rules;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.ModuleNode;

/**
 * The changes to included classes that act through callers, frameworks or threads, not in a call.
 */
final class DeclarationChanges {
  private static final int API = Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED;

  final List<ListedChange> annotations = new ArrayList<>();

  /** Supertypes, modifiers, locking, enum constants and module directives. */
  final List<ListedChange> declarations = new ArrayList<>();

  /** The public and protected API that only the old build has. */
  final List<String> removed = new ArrayList<>();

  private final Changes fromOld;
  private final Bytecode old;
  private final Bytecode fresh;

  DeclarationChanges(Changes fromOld, Rules rules) {
    this.fromOld = fromOld;
    old = fromOld.ours;
    fresh = fromOld.theirs;
    Set<String> names = new TreeSet<>(old.names());
    names.addAll(fresh.names());
    names.removeIf(name -> !rules.includesClass(name) || name.matches(".*\\$\\d+"));
    names.addAll(names.stream().map(name -> name.replaceFirst("[^.]*$", "package-info")).toList());
    names.stream()
        .filter(name -> !Arrays.equals(old.bytes(name), fresh.bytes(name)))
        .forEach(this::compareClass);
    fromOld.onlyOurs.stream()
        .filter(
            method ->
                old.has(method, API)
                    && !old.has(method, Opcodes.ACC_SYNTHETIC)
                    && old.isPublic(method.owner())
                    && rules.includesMethod(method.owner(), method.name()))
        .map(MethodId::readable)
        .forEach(removed::add);
    Collections.sort(removed);
    compareModules(old.type("module-info"), fresh.type("module-info"));
  }

  /** The names of an enum's constants, in order. */
  static List<String> listEnumConstants(ClassNode type) {
    return type.fields.stream()
        .filter(field -> (field.access & Opcodes.ACC_ENUM) != 0)
        .map(field -> field.name)
        .toList();
  }

  private void compareClass(String name) {
    ClassNode before = old.type(name);
    ClassNode after = fresh.type(name);
    annotations.addAll(AnnotationChanges.find(before, after, fromOld.names));
    if (before == null || after == null) {
      if (old.isPublic(name)) {
        removed.add(name);
      }
      return;
    }
    compareSupertypes(name);
    add(name + ", enum constants", listEnumConstants(before), listEnumConstants(after));
    if (old.isPublic(name)) {
      compareAccess(name, before.access, fresh.isPublic(name) ? after.access : after.access & ~API);
    }
    before.fields.forEach(field -> compareField(name, field, after));
    old.methodsOf(name).forEach(this::compareMethod);
  }

  /** Extracting a new supertype changes nothing, but old code can test for one that it knows. */
  private void compareSupertypes(String name) {
    Set<String> lost = new TreeSet<>(old.ancestry(name));
    Set<String> gained = new TreeSet<>(fresh.ancestry(name));
    lost.removeAll(fresh.ancestry(name));
    gained.removeAll(old.ancestry(name));
    lost.removeIf(
        type -> old.type(type) != null && !old.isPublic(type) && fresh.type(type) == null);
    gained.removeIf(type -> fresh.type(type) != null && old.type(type) == null);
    // No caller can name a class that is not public, and its own uses of the JDK's are compared.
    if (old.isPublic(name)) {
      add(name + ", supertypes", lost, gained);
    }
  }

  private void compareField(String className, FieldNode field, ClassNode after) {
    String name = className + '#' + field.name;
    String newName = fromOld.names.mapFieldName(after.name, field.name, field.desc);
    FieldNode other =
        fresh.ancestry(className).stream()
            .map(fresh::type)
            .filter(Objects::nonNull)
            .flatMap(type -> type.fields.stream())
            .filter(each -> each.name.equals(newName) && each.desc.equals(field.desc))
            .findFirst()
            .orElse(null);
    boolean isApi = (field.access & API) != 0 && old.isPublic(className);
    if (other == null) {
      if (isApi) {
        removed.add(name);
      }
      return;
    }
    int memoryFlags = Opcodes.ACC_VOLATILE | Opcodes.ACC_TRANSIENT;
    // A field with another name may be another field.
    if (newName.equals(field.name) && ((field.access ^ other.access) & memoryFlags) != 0) {
      addModifiers(name, field.access, other.access);
    } else if (isApi) {
      compareAccess(name, field.access, other.access);
    }
    if (field.name.equals("serialVersionUID")) {
      add(name, List.of(String.valueOf(field.value)), List.of(String.valueOf(other.value)));
    }
  }

  private void compareMethod(MethodId method) {
    MethodId counterpart = fromOld.counterpartOf(method);
    MethodNode before = Objects.requireNonNull(old.method(method));
    MethodNode after = fresh.method(counterpart);
    if (after == null || (before.access & Opcodes.ACC_SYNTHETIC) != 0) {
      return;
    }
    if ((before.access & API) != 0 && old.isPublic(method.owner())) {
      int modifiers = Modifier.methodModifiers() & ~Modifier.SYNCHRONIZED;
      compareAccess(method.readable(), before.access & modifiers, after.access & modifiers);
    }
    boolean lockedBefore = takesLock(old, method, new HashSet<>());
    if (!old.has(method, Opcodes.ACC_PRIVATE)
        && lockedBefore != takesLock(fresh, counterpart, new HashSet<>())) {
      declarations.add(
          new ListedChange(
              method.readable(),
              lockedBefore ? "synchronized" : "not synchronized",
              lockedBefore ? "not synchronized" : "synchronized"));
    }
  }

  /** A synchronized block counts like the modifier, also in a private helper or a lambda. */
  private static boolean takesLock(Bytecode code, MethodId id, Set<MethodId> visited) {
    MethodNode method = code.method(id);
    return method != null
        && visited.add(id)
        && ((method.access & Opcodes.ACC_SYNCHRONIZED) != 0
            || Stream.of(method.instructions.toArray())
                .anyMatch(instruction -> instruction.getOpcode() == Opcodes.MONITORENTER)
            || CallGraph.calleesOf(method).stream()
                .anyMatch(
                    callee ->
                        callee.owner().equals(id.owner()) && takesLock(code, callee, visited)));
  }

  /** Reports what breaks a caller or a subclass. */
  private void compareAccess(String name, int before, int after) {
    boolean isNarrowed =
        (after & Opcodes.ACC_PUBLIC) == 0 && (before & after & Opcodes.ACC_PROTECTED) == 0;
    int restrictions = Opcodes.ACC_FINAL | Opcodes.ACC_ABSTRACT;
    int kinds = Opcodes.ACC_STATIC | Opcodes.ACC_INTERFACE | Opcodes.ACC_NATIVE;
    if (isNarrowed || (~before & after & restrictions) != 0 || ((before ^ after) & kinds) != 0) {
      addModifiers(name, before, after);
    }
  }

  private void addModifiers(String name, int before, int after) {
    declarations.add(new ListedChange(name, describeModifiers(before), describeModifiers(after)));
  }

  private static String describeModifiers(int access) {
    // In a class's flags, that bit is ACC_SUPER.
    String text = Modifier.toString(access & ~Modifier.SYNCHRONIZED);
    return text.isEmpty() ? ListedChange.NONE : text;
  }

  private void compareModules(@Nullable ClassNode before, @Nullable ClassNode after) {
    if (before != null
        && before.module != null
        && after != null
        && after.module != null
        && before.module.name.equals(after.module.name)) {
      Set<String> lost = listDirectives(before.module);
      lost.removeAll(listDirectives(after.module));
      Set<String> gained = listDirectives(after.module);
      gained.removeAll(listDirectives(before.module));
      gained.removeIf(directive -> !directive.startsWith("provides"));
      add("module " + before.module.name, lost, gained);
    }
  }

  private static Set<String> listDirectives(ModuleNode module) {
    return Stream.of(
            Stream.ofNullable(module.exports)
                .flatMap(List::stream)
                .map(
                    each ->
                        "exports "
                            + each.packaze
                            + (each.modules == null ? "" : " to " + each.modules)),
            Stream.ofNullable(module.opens)
                .flatMap(List::stream)
                .map(
                    each ->
                        "opens "
                            + each.packaze
                            + (each.modules == null ? "" : " to " + each.modules)),
            Stream.ofNullable(module.uses).flatMap(List::stream).map(each -> "uses " + each),
            Stream.ofNullable(module.provides)
                .flatMap(List::stream)
                .map(each -> "provides " + each.service + " with " + each.providers))
        .flatMap(directives -> directives)
        .map(directive -> directive.replace('/', '.'))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private void add(String element, Collection<String> before, Collection<String> after) {
    if (!List.copyOf(before).equals(List.copyOf(after))) {
      declarations.add(new ListedChange(element, joinOrNone(before), joinOrNone(after)));
    }
  }

  private static String joinOrNone(Collection<String> texts) {
    return texts.isEmpty() ? ListedChange.NONE : String.join(", ", texts);
  }
}
