package dev.holdfast.core.diff;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.explore.diff.Aim;
import dev.holdfast.explore.diff.CoverageGoal;
import dev.holdfast.explore.diff.Suspect;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The methods of one build to aim at, and the ways to them from calls that both builds offer. */
final class Targets {
  private static final int MOST_ENTRANCES = 6;
  private static final int MOST_VISITS = 2_000;
  private static final int MAX_STATE_READERS = 8;

  private final Bytecode code;
  private final Changes changes;
  private final Rules rules;
  private final CallGraph graph;
  private final Map<String, Aim> aims = new TreeMap<>();

  /** Those that the user asked about: included, or called from included code. */
  final Set<MethodId> methods = new TreeSet<>();

  /** Those of them that no call in both builds leads to. */
  final Set<MethodId> withoutEntrance = new TreeSet<>();

  /** By changed method, what compared runs must reach in it. */
  final Map<MethodId, List<CoverageGoal>> goals = new TreeMap<>();

  /** Reads of the public static fields that a changed initializer sets. */
  final List<Suspect> fieldReads = new ArrayList<>();

  /**
   * @param takesAll whether unchanged methods are targets too
   * @param goalIds gives identifiers that are unique among both builds
   */
  Targets(
      Changes changes,
      ResourceChanges resources,
      Rules rules,
      boolean takesAll,
      IntSupplier goalIds) {
    this.changes = changes;
    this.rules = rules;
    code = changes.ours;
    Set<MethodId> linkingDifferently = new TreeSet<>();
    ResourceReaders readers = new ResourceReaders(code, resources, rules);
    graph =
        new CallGraph(
            code,
            (method, instruction) -> {
              readers.visit(method, instruction);
              if (changes.linksOnlyHere(instruction) && !changes.onlyOurs.contains(method)) {
                linkingDifferently.add(method);
              }
            });
    Set<MethodId> affected = new TreeSet<>();
    changes.changed.forEach(method -> addAffected(method, affected));
    linkingDifferently.forEach(method -> addAffected(method, affected));
    ChangedStatements statements = new ChangedStatements(changes);
    for (MethodId method : affected) {
      if (code.isWatchable(method) && addTarget(method)) {
        goals.put(method, statements.createGoals(method, goalIds));
        addStateReaders(method);
      } else if (method.isInitializer() && rules.includesClass(method.owner())) {
        addInitializer(method, statements.findChangedStatics(method.owner()));
      }
    }
    if (takesAll) {
      code.names().stream()
          .filter(rules::includesClass)
          .flatMap(name -> code.methodsOf(name).stream())
          .filter(method -> isIncluded(method) && !changes.onlyOurs.contains(method))
          .filter(method -> code.isWatchable(method) && !affected.contains(method))
          .forEach(this::addTarget);
    }
    // These are searched for a call that shows the change, but need not be reached.
    Set<MethodId> resourceUsers = new TreeSet<>();
    readers.streamMethods().forEach(method -> addAffected(method, resourceUsers));
    resourceUsers.stream().filter(code::isWatchable).forEach(this::aimAt);
  }

  List<CoverageGoal> listGoals() {
    return goals.values().stream().flatMap(List::stream).toList();
  }

  List<Aim> aims() {
    return List.copyOf(aims.values());
  }

  private void addAffected(MethodId method, Set<MethodId> affected) {
    MethodNode body = code.method(method);
    if (body == null || !affected.add(method)) {
      return;
    }
    Set<MethodId> others = new LinkedHashSet<>();
    CallGraph.calleesOf(body).stream().filter(changes.onlyOurs::contains).forEach(others::add);
    if (method.name().equals("<init>") && changes.theirs.type(method.owner()) == null) {
      streamOverrides(method.owner()).forEach(others::add);
    }
    if (method.isInitializer()) {
      graph.usersOfStatics(method.owner()).stream()
          .filter(user -> !changes.onlyOurs.contains(user))
          .forEach(others::add);
    } else if (!code.has(method, Opcodes.ACC_BRIDGE)) {
      // An initializer has run before any Scenario does, and an accessor reports no slots.
      boolean isHelper = code.has(method, Opcodes.ACC_PRIVATE) || method.name().equals("<init>");
      boolean isAccessor = method.name().startsWith("access$");
      graph.callersOf(method).stream()
          .filter(caller -> isAccessor || (isHelper && caller.isInitializer()))
          .forEach(others::add);
    }
    others.forEach(other -> addAffected(other, affected));
  }

  /** The methods of a new class that its supertypes' callers, or the JDK, call. */
  private Stream<MethodId> streamOverrides(String className) {
    return code.methodsOf(className).stream()
        .filter(
            method ->
                !method.name().startsWith("<")
                    && !code.has(method, Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE))
        .filter(
            method ->
                code.overridesJdkMethod(method)
                    || graph.callersOf(method).stream()
                        .anyMatch(caller -> !changes.onlyOurs.contains(caller)));
  }

  /** An initializer runs before any compared call, so only what it leaves behind is compared. */
  private void addInitializer(MethodId initializer, Set<String> changedFields) {
    changedFields.forEach(
        field -> fieldReads.addAll(changes.createFieldReads(initializer.owner(), field)));
    if (changedFields.isEmpty()
        && changes.changed.contains(initializer)
        && graph.usersOfStatics(initializer.owner()).stream().allMatch(MethodId::isInitializer)
        && !code.isSynthetic(initializer.owner())) {
      methods.add(initializer);
      withoutEntrance.add(initializer);
      goals.put(initializer, List.of());
    }
  }

  /** Returns false if the user did not ask about it. */
  private boolean addTarget(MethodId target) {
    if (aimAt(target)) {
      methods.add(target);
    } else if (isIncluded(target)) {
      methods.add(target);
      withoutEntrance.add(target);
    }
    return methods.contains(target);
  }

  /** Returns false if no call leads to {@code target}. */
  private boolean aimAt(MethodId target) {
    boolean isInternal = false;
    Set<MethodId> ways = waysTo(target, false);
    if (ways.isEmpty() && !code.isPublic(topLevelOf(target.owner()))) {
      isInternal = true;
      ways = waysTo(target, true);
    }
    if (!ways.isEmpty()) {
      Aim aim = aims.computeIfAbsent(topLevelOf(target.owner()), Aim::new);
      aim.isInternal =
          target.owner().indexOf('.') < 0
              || (isInternal && (aim.isInternal || aim.changed.isEmpty()));
      aim.changed.add(target.toString());
      ways.forEach(method -> aim.methods.add(method.toString()));
    }
    return !ways.isEmpty();
  }

  /** A change to an object's state may show only in a later call that takes arguments. */
  private void addStateReaders(MethodId target) {
    Aim aim = aims.get(topLevelOf(target.owner()));
    // A void method that reads a field may fill the collection in it.
    boolean isVoid = target.descriptor().endsWith(")V");
    Set<String> fields =
        listFields(
            target, opcode -> isVoid || opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC);
    if (aim == null || fields.isEmpty()) {
      return;
    }
    code.methodsOf(target.owner()).stream()
        .filter(method -> !method.equals(target) && !method.name().startsWith("<"))
        .filter(
            method ->
                !Collections.disjoint(
                    fields,
                    listFields(
                        method,
                        opcode -> opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC)))
        .sorted(Comparator.comparing(method -> method.descriptor().startsWith("()")))
        .limit(MAX_STATE_READERS)
        .flatMap(
            method ->
                (isEntrance(method, aim.isInternal)
                        ? Set.of(method)
                        : waysTo(method, aim.isInternal))
                    .stream())
        .forEach(method -> aim.methods.add(method.toString()));
  }

  private Set<String> listFields(MethodId method, IntPredicate opcodes) {
    return Stream.of(Objects.requireNonNull(code.method(method)).instructions.toArray())
        .flatMap(
            instruction ->
                instruction instanceof FieldInsnNode field
                        && opcodes.test(field.getOpcode())
                        && field.owner.replace('/', '.').equals(method.owner())
                    ? Stream.of(field.name)
                    : Stream.empty())
        .collect(Collectors.toSet());
  }

  /** The methods on the shortest ways from the nearest entrances. Empty if there is none. */
  private Set<MethodId> waysTo(MethodId target, boolean fromInside) {
    Map<MethodId, MethodId> next = new HashMap<>();
    Deque<MethodId> open = new ArrayDeque<>(List.of(target));
    Set<MethodId> ways = new TreeSet<>();
    for (int entrances = 0;
        !open.isEmpty() && entrances < MOST_ENTRANCES && next.size() < MOST_VISITS; ) {
      MethodId method = open.remove();
      boolean isEntrance = isEntrance(method, fromInside);
      if (isEntrance) {
        entrances++;
        Stream.iterate(method, Objects::nonNull, next::get).forEach(ways::add);
      }
      // The search may fail to make a receiver, so an instance method's callers serve too.
      if (!isEntrance || !code.has(method, Opcodes.ACC_STATIC)) {
        for (MethodId caller : leadingTo(method)) {
          if (!rules.excludesClass(caller.owner())
              && !caller.equals(target)
              && next.putIfAbsent(caller, method) == null) {
            open.add(caller);
          }
        }
      }
    }
    return ways;
  }

  /** An object of a hidden class, such as an iterator, comes from whoever makes it. */
  private Set<MethodId> leadingTo(MethodId method) {
    Set<MethodId> found = new LinkedHashSet<>(graph.callersOf(method));
    if ((!code.isPublic(method.owner())
            || (!isEntrance(method, false) && code.overridesJdkMethod(method)))
        && !code.has(method, Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)
        && !method.name().equals("<init>")) {
      code.methodsOf(method.owner()).stream()
          .filter(each -> each.name().equals("<init>"))
          .forEach(found::add);
    }
    if (method.isInitializer()) {
      found.addAll(graph.usersOfStatics(method.owner()));
    }
    return found;
  }

  private boolean isEntrance(MethodId method, boolean fromInside) {
    boolean isOpen =
        fromInside
            ? !code.has(method, Opcodes.ACC_PRIVATE) && !method.owner().matches(".*\\$\\d.*")
            : code.has(method, Opcodes.ACC_PUBLIC) && code.isPublic(method.owner());
    return isOpen
        && !method.isInitializer()
        && !code.has(method, Opcodes.ACC_SYNTHETIC)
        && isIncluded(method)
        && !changes.onlyOurs.contains(method);
  }

  private boolean isIncluded(MethodId method) {
    return rules.includesMethod(method.owner(), method.name());
  }

  private String topLevelOf(String className) {
    String outer = className.replaceFirst("(?<=[^.])\\$.*", "");
    return code.names().contains(outer) ? outer : className;
  }

  /** Rules under which a search calls, and is guided by, only what is on the way to a target. */
  Rules searchRules() {
    Rules.Builder builder = rules.toBuilder().clearIncludes();
    aims.values().stream()
        .flatMap(aim -> aim.methods.stream())
        .map(method -> method.substring(0, method.indexOf('(')))
        .filter(
            label ->
                label.matches(
                    "[\\p{javaJavaIdentifierPart}.]+#(<init>|\\p{javaJavaIdentifierPart}+)"))
        .distinct()
        .forEach(builder::include);
    return builder.build();
  }
}
