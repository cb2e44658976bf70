package dev.holdfast.core.diff;

import dev.holdfast.agent.rules.Rules;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the methods of one build that may depend on a changed resource. */
final class ResourceReaders {
  private static final Pattern LOOKUP =
      Pattern.compile("get(System)?Resource(s|AsStream)?|getBundle");

  /** Of the classes that look up some resource by a computed name, so many are searched. */
  private static final int MAX_LOOKUP_CLASSES = 40;

  private final Bytecode code;
  private final ResourceChanges resources;
  private final Rules rules;
  private final Set<String> namingClasses = new TreeSet<>();
  private final Set<String> lookupClasses = new TreeSet<>();
  private final Set<MethodId> keyUsers = new TreeSet<>();

  ResourceReaders(Bytecode code, ResourceChanges resources, Rules rules) {
    this.code = code;
    this.resources = resources;
    this.rules = rules;
  }

  void visit(MethodId method, AbstractInsnNode instruction) {
    if (resources.isEmpty()) {
      return;
    }
    if (instruction instanceof LdcInsnNode constant) {
      if (resources.isNamedBy(constant.cst)) {
        namingClasses.add(method.owner());
      } else if (constant.cst instanceof String text
          && resources.keys.contains(text)
          && rules.includesClass(method.owner())) {
        keyUsers.add(method);
      }
    } else if (instruction instanceof MethodInsnNode call
        && (LOOKUP.matcher(call.name).matches() || call.owner.equals("java/util/ServiceLoader"))
        && rules.includesClass(method.owner())) {
      lookupClasses.add(method.owner());
    }
  }

  /** All methods of a reading class count, because one often keeps what another has read. */
  Stream<MethodId> streamMethods() {
    Stream<String> lookups =
        lookupClasses.stream()
            .sorted(Comparator.comparing(code::isInJar))
            .limit(MAX_LOOKUP_CLASSES);
    return Stream.concat(
        Stream.concat(namingClasses.stream(), lookups)
            .flatMap(name -> code.methodsOf(name).stream()),
        keyUsers.stream());
  }
}
