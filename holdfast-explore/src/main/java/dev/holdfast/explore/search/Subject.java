package dev.holdfast.explore.search;

import static org.objectweb.asm.Opcodes.INSTANCEOF;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.explore.build.Builder;
import dev.holdfast.explore.build.Catalog;
import dev.holdfast.explore.build.Move;
import dev.holdfast.explore.values.Values;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Slot;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** One top-level class under test, with the classes nested in it. */
public final class Subject {
  private static final int MOST_NEIGHBOURS = 24;

  public final String name;

  final Catalog catalog;
  final Values values;
  final Builder builder;
  final @Nullable Class<?> type;

  /** The calls that a test can make on it: those that are public, then the others. */
  final List<Move> entrances = new ArrayList<>();

  final List<Move> sideDoors = new ArrayList<>();

  /** Null for a search of the whole class. */
  final @Nullable Vicinity vicinity;

  private final Rules rules;
  private final Map<Class<?>, Boolean> kin = new HashMap<>();
  private final Map<String, Move> calls = new HashMap<>();
  private final Map<MethodSite, Optional<Move>> callsBySite = new HashMap<>();
  private final BitSet coveredLines = new BitSet();
  private final Set<String> classNames;

  /**
   * @param classNames the included ones of the class and its nested classes
   */
  Subject(
      String name, List<String> classNames, long seed, Workshop shop, @Nullable Vicinity vicinity) {
    this.name = name;
    this.vicinity = vicinity;
    this.classNames = new HashSet<>(classNames);
    rules = shop.rules;
    values = new Values(seed ^ Slot.stableId(name));
    Access access = Access.forTestsOf(name, shop.job.closedPackages);
    catalog =
        new Catalog(
            shop.lab.loader(), shop.index, access, rules, shop.brief.suggestions, shop.banned);
    type = catalog.load(name);
    Set<String> tested = new LinkedHashSet<>();
    Set<String> used = new LinkedHashSet<>();
    for (String className : classNames) {
      Class<?> member = catalog.load(className);
      ClassNode code = shop.index.read(className);
      if (member != null && code != null) {
        addCallsOf(member);
        String source = code.name.substring(0, code.name.lastIndexOf('/') + 1) + code.sourceFile;
        Optional.ofNullable(shop.brief.coveredLines.get(source)).ifPresent(coveredLines::or);
        values.vocabulary.addOwn(code);
        code.methods.forEach(method -> noteMentions(method, tested, used));
      }
    }
    used.removeAll(classNames);
    used.stream()
        .map(shop.index::read)
        .filter(Objects::nonNull)
        .limit(MOST_NEIGHBOURS)
        .forEach(code -> code.methods.forEach(values.vocabulary.neighbours::addAllIn));
    List<Class<?>> testedTypes =
        tested.stream()
            .map(catalog::load)
            .filter(each -> each != null && access.canName(each))
            .collect(Collectors.toList());
    builder = new Builder(catalog, values, testedTypes);
  }

  /** With only some methods included, the private ones may be theirs. */
  boolean owns(MethodSite method) {
    return classNames.contains(method.owner)
        && (method.isPrivate() || rules.includesMethod(method.owner, method.name))
        && (vicinity == null || vicinity.holds(method));
  }

  /** Whether the project's own tests cover the line already. */
  boolean isCovered(int line) {
    return coveredLines.get(line);
  }

  /** Whether the class is one of those under test, or extends one. */
  boolean isKin(Class<?> other) {
    return kin.computeIfAbsent(
        other,
        none ->
            Types.supertypes(other).stream().anyMatch(each -> classNames.contains(each.getName())));
  }

  /** Null if no test can call the method itself. */
  @Nullable Move callOf(MethodSite method) {
    return callsBySite
        .computeIfAbsent(method, none -> Optional.ofNullable(calls.get(method.toString())))
        .orElse(null);
  }

  /** Whether a test of this class may end with the call. */
  boolean allows(Invoke act) {
    if (vicinity != null) {
      return vicinity.tests.called.contains(Catalog.labelOf(act));
    }
    String home = act.target.getDeclaringClass().getName();
    return !classNames.contains(home) || rules.includesMethod(home, MethodSite.nameOf(act.target));
  }

  private void addCallsOf(Class<?> owner) {
    List<Executable> members = new ArrayList<>(Members.constructors(owner));
    members.addAll(Members.methods(owner));
    for (Executable member : members) {
      boolean isEnumBoilerplate = owner.isEnum() && member.getName().matches("values|valueOf");
      Move move =
          isEnumBoilerplate || !catalog.access.canName(owner) ? null : catalog.call(member, owner);
      if (move != null && allows((Invoke) move.op)) {
        (Modifier.isPublic(member.getModifiers() & owner.getModifiers()) ? entrances : sideDoors)
            .add(move);
        calls.put(
            owner.getName() + '#' + MethodSite.nameOf(member) + MethodSite.descriptorOf(member),
            move);
      }
    }
  }

  private static void noteMentions(MethodNode method, Set<String> tested, Set<String> used) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction.getOpcode() == INSTANCEOF) {
        tested.add(((TypeInsnNode) instruction).desc.replace('/', '.'));
      } else if (instruction instanceof MethodInsnNode) {
        used.add(((MethodInsnNode) instruction).owner.replace('/', '.'));
      }
    }
  }
}
