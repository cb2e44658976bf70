package dev.holdfast.core.diff;

import dev.holdfast.explore.diff.CoverageGoal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The statements of one build that differ in the other, and the coverage goals that follow. */
final class ChangedStatements {
  /** Extracted and inlined code is looked for in so many methods of the other build. */
  private static final int MAX_COPY_SOURCES = 40;

  private final Changes changes;
  private final Map<String, Set<String>> changedStaticsByClass = new HashMap<>();

  ChangedStatements(Changes changes) {
    this.changes = changes;
  }

  /** The goals of {@code method}, with identifiers from {@code nextId}. */
  List<CoverageGoal> createGoals(MethodId method, IntSupplier nextId) {
    MethodBody body = readOurs(method);
    BitSet changed = findChanged(method, body);
    BitSet toReach = (BitSet) changed.clone();
    changed.stream()
        .mapToObj(body.statements::get)
        .filter(BytecodeStatement::isSwitch)
        .forEach(statement -> statement.targets.values().forEach(toReach::set));
    toReach.and(body.findReachableStatements());
    List<CoverageGoal> goals = new ArrayList<>();
    goals.add(
        new CoverageGoal(
            nextId.getAsInt(),
            method.toString(),
            CoverageGoal.Kind.ENTRY,
            0,
            0,
            body.statements.get(0).line));
    Set<BytecodeStatement> blockEnds = new HashSet<>();
    // In reverse, so that a block's goal is its last changed statement.
    for (int index = toReach.length() - 1; index >= 0; index = toReach.previousSetBit(index - 1)) {
      BytecodeStatement statement = body.statements.get(index);
      BytecodeStatement blockEnd = body.findBlockEnd(index);
      List<CoverageGoal.Kind> kinds =
          changed.get(index) && statement.isCondition() && !body.isGeneratedCondition(index)
              ? List.of(CoverageGoal.Kind.JUMP_TAKEN, CoverageGoal.Kind.JUMP_NOT_TAKEN)
              : List.of(CoverageGoal.Kind.STATEMENT);
      if (blockEnds.add(blockEnd)) {
        kinds.forEach(
            kind ->
                goals.add(
                    new CoverageGoal(
                        nextId.getAsInt(),
                        method.toString(),
                        kind,
                        statement.lastIndex,
                        blockEnd.lastIndex,
                        statement.line)));
      }
    }
    return goals;
  }

  /**
   * The names of the static fields that changed statements of the class's initializer set or fill.
   */
  Set<String> findChangedStatics(String className) {
    return changedStaticsByClass.computeIfAbsent(className, this::analyzeInitializer);
  }

  private Set<String> analyzeInitializer(String className) {
    MethodId initializer = new MethodId(className, "<clinit>", "()V");
    Set<String> fields = new TreeSet<>();
    if (!changes.changed.contains(initializer)) {
      return fields;
    }
    MethodBody body = readOurs(initializer);
    BitSet changed = compareWithTheirs(initializer, body);
    // An array or a builder is filled by several statements, and only the last names the field.
    boolean isPending = false;
    for (int i = 0; i < body.statements.size(); i++) {
      List<String> names =
          body.statements
              .get(i)
              .streamFieldAccesses()
              .filter(
                  field ->
                      field.owner.replace('/', '.').equals(className)
                          && field.getOpcode() <= Opcodes.PUTSTATIC)
              .map(field -> field.name)
              .toList();
      isPending |= changed.get(i) || names.stream().anyMatch(fields::contains);
      if (isPending && !names.isEmpty()) {
        fields.add(names.get(names.size() - 1));
        isPending = false;
      }
    }
    return fields;
  }

  private BitSet findChanged(MethodId method, MethodBody body) {
    BitSet changed =
        changes.changed.contains(method) || changes.onlyOurs.contains(method)
            ? compareWithTheirs(method, body)
            : new BitSet();
    for (int i = 0; i < body.statements.size(); i++) {
      BytecodeStatement statement = body.statements.get(i);
      if (statement.streamFieldAccesses().anyMatch(this::readsChangedStatic)
          || (!changes.onlyOurs.contains(method)
              && statement.instructions.stream().anyMatch(changes::linksOnlyHere))) {
        changed.set(i);
      }
    }
    return changed;
  }

  private boolean readsChangedStatic(FieldInsnNode field) {
    return field.getOpcode() == Opcodes.GETSTATIC
        && !field.name.startsWith("$")
        && findChangedStatics(field.owner.replace('/', '.')).contains(field.name);
  }

  private BitSet compareWithTheirs(MethodId method, MethodBody body) {
    MethodNode counterpart = changes.theirs.readWithLines(changes.counterpartOf(method));
    BitSet changed = new BitSet();
    Stream<MethodId> copySources;
    if (counterpart == null) {
      changed.set(0, body.statements.size());
      copySources = findCopySources(method);
    } else {
      int parameterSlots =
          (Type.getArgumentsAndReturnSizes(method.descriptor()) >> 2)
              - (changes.ours.has(method, Opcodes.ACC_STATIC) ? 1 : 0);
      changed =
          new BodyDiff(body, new MethodBody(counterpart, new PrivateNames()))
              .findChangedStatements(parameterSlots);
      // A method that only they call may have been inlined here.
      Set<MethodId> ourCallees =
          CallGraph.calleesOf(Objects.requireNonNull(changes.ours.method(method))).stream()
              .map(changes::counterpartOf)
              .collect(Collectors.toSet());
      copySources =
          CallGraph.calleesOf(counterpart).stream().filter(callee -> !ourCallees.contains(callee));
    }
    for (MethodId source : copySources.limit(MAX_COPY_SOURCES).toList()) {
      MethodNode code = changes.theirs.readWithLines(source);
      if (code != null && code.instructions.size() > 0) {
        changed.andNot(
            new BodyDiff(body, new MethodBody(code, new PrivateNames())).findCopiedStatements());
      }
    }
    return changed;
  }

  /**
   * Their versions of the changed methods that call {@code helper}, from which it may be extracted.
   */
  private Stream<MethodId> findCopySources(MethodId helper) {
    return changes.changed.stream()
        .filter(
            method ->
                CallGraph.calleesOf(Objects.requireNonNull(changes.ours.method(method)))
                    .contains(helper))
        .map(changes::counterpartOf);
  }

  private MethodBody readOurs(MethodId method) {
    return new MethodBody(
        Objects.requireNonNull(changes.ours.readWithLines(method)), changes.names);
  }
}
