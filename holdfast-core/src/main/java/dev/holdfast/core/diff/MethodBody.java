package dev.holdfast.core.diff;

import dev.holdfast.explore.diff.GoalProbes;
import dev.holdfast.worker.trace.SlotProbes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** A method's code, split into {@link BytecodeStatement}s that can be matched between builds. */
final class MethodBody {
  final List<BytecodeStatement> statements = new ArrayList<>();
  private final Map<LabelNode, Integer> statementIndexes = new HashMap<>();
  private final boolean closesResources;

  /** {@code names} gives private members the names that they have in the other build. */
  MethodBody(MethodNode method, Remapper names) {
    split(method);
    for (BytecodeStatement statement : statements) {
      findTargets(statement.getLast())
          .forEach((key, label) -> statement.targets.put(key, getStatementIndex(label)));
      statement.text =
          statement.instructions.stream()
              .map(instruction -> describe(instruction, names))
              .collect(Collectors.joining("\n"));
    }
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      // The range may end inside a statement, as it does before a return.
      int start = method.instructions.indexOf(block.start);
      int end = method.instructions.indexOf(block.end);
      statements.stream()
          .filter(
              statement ->
                  method.instructions.indexOf(statement.getLast()) > start
                      && method.instructions.indexOf(statement.instructions.get(0)) < end)
          .forEach(statement -> statement.handlers.add(block));
      statements.get(getStatementIndex(block.handler)).text += "\ncatch " + block.type;
    }
    closesResources =
        statements.stream()
            .anyMatch(statement -> statement.text.contains("Throwable.addSuppressed"));
  }

  /** The statement that contains the first instruction after {@code label}. */
  int getStatementIndex(LabelNode label) {
    return statementIndexes.getOrDefault(label, statements.size());
  }

  /** The last statement of the basic block that holds statement {@code index}. */
  BytecodeStatement findBlockEnd(int index) {
    int last = index;
    while (!GoalProbes.transfersControl(statements.get(last).getLast())
        && last + 1 < statements.size()
        && !statements.get(last + 1).isTarget) {
      last++;
    }
    return statements.get(last);
  }

  /**
   * The statements that a run can be expected to reach. That leaves out assertions, which are
   * disabled, and the compiler's own handlers and defaults.
   */
  BitSet findReachableStatements() {
    BitSet reachable = new BitSet();
    Deque<Integer> open = new ArrayDeque<>(List.of(0));
    while (!open.isEmpty()) {
      int index = open.remove();
      if (index >= statements.size()
          || reachable.get(index)
          || throwsForCompiler(statements.get(index))) {
        continue;
      }
      reachable.set(index);
      BytecodeStatement statement = statements.get(index);
      open.addAll(statement.targets.values());
      if (statement.fallsThrough() && !isAssertionGuard(statement)) {
        open.add(index + 1);
      }
      statement.handlers.stream()
          .filter(
              block ->
                  block.type != null
                      && !(closesResources && block.type.equals("java/lang/Throwable")))
          .forEach(block -> open.add(getStatementIndex(block.handler)));
    }
    return reachable;
  }

  /** Whether the compiler added the condition, so that one of its outcomes may be impossible. */
  boolean isGeneratedCondition(int index) {
    BytecodeStatement statement = statements.get(index);
    boolean guardsClose =
        closesResources
            && statement.getLast().getOpcode() == Opcodes.IFNULL
            && statements.get(index + 1).text.contains(".close()V");
    return guardsClose
        || isAssertionGuard(statement)
        || SlotProbes.guardsHashCase(statement.getLast());
  }

  private static boolean isAssertionGuard(BytecodeStatement statement) {
    return statement.isCondition() && statement.text.contains(".$assertionsDisabled");
  }

  private static boolean throwsForCompiler(BytecodeStatement statement) {
    return statement.text.contains("java/lang/MatchException")
        || statement.text.contains("java/lang/IncompatibleClassChangeError.<init>");
  }

  private void split(MethodNode method) {
    Set<LabelNode> targets = new HashSet<>();
    method.instructions.forEach(instruction -> targets.addAll(findTargets(instruction).values()));
    method.tryCatchBlocks.forEach(block -> targets.add(block.handler));
    List<LabelNode> labels = new ArrayList<>();
    int line = 0;
    int index = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LabelNode label) {
        labels.add(label);
      } else if (instruction instanceof LineNumberNode number) {
        line = number.line;
      } else if (instruction.getOpcode() >= 0) {
        boolean isTarget = labels.stream().anyMatch(targets::contains);
        if (statements.isEmpty()
            || isTarget
            || endsStatement(statements.get(statements.size() - 1).getLast())) {
          BytecodeStatement next = new BytecodeStatement();
          next.isTarget = isTarget;
          next.line = line;
          statements.add(next);
        }
        BytecodeStatement current = statements.get(statements.size() - 1);
        current.instructions.add(instruction);
        current.lastIndex = index++;
        labels.forEach(label -> statementIndexes.put(label, statements.size() - 1));
        labels.clear();
      }
    }
  }

  private static boolean endsStatement(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return (opcode >= Opcodes.ISTORE && opcode <= Opcodes.POP2)
        || opcode == Opcodes.IINC
        || opcode == Opcodes.PUTFIELD
        || opcode == Opcodes.PUTSTATIC
        || opcode == Opcodes.MONITORENTER
        || opcode == Opcodes.MONITOREXIT
        || GoalProbes.transfersControl(instruction)
        || (instruction instanceof MethodInsnNode call
            && call.desc.endsWith(")V")
            && !call.name.equals("<init>"));
  }

  private static Map<@Nullable Integer, LabelNode> findTargets(AbstractInsnNode instruction) {
    Map<@Nullable Integer, LabelNode> targets = new LinkedHashMap<>();
    if (instruction instanceof JumpInsnNode jump) {
      targets.put(null, jump.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      targets.put(null, table.dflt);
      IntStream.range(0, table.labels.size())
          .forEach(i -> targets.put(table.min + i, table.labels.get(i)));
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      targets.put(null, lookup.dflt);
      IntStream.range(0, lookup.labels.size())
          .forEach(i -> targets.put(lookup.keys.get(i), lookup.labels.get(i)));
    }
    return targets;
  }

  private static String describe(AbstractInsnNode instruction, Remapper names) {
    String operands = "";
    if (instruction instanceof TableSwitchInsnNode || instruction instanceof LookupSwitchInsnNode) {
      return "switch";
    } else if (instruction instanceof MethodInsnNode call) {
      operands =
          call.owner + '.' + names.mapMethodName(call.owner, call.name, call.desc) + call.desc;
    } else if (instruction instanceof FieldInsnNode field) {
      operands =
          field.owner + '.' + names.mapFieldName(field.owner, field.name, field.desc) + field.desc;
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      operands =
          call.name + call.desc + call.bsm + Stream.of(call.bsmArgs).map(names::mapValue).toList();
    } else if (instruction instanceof LdcInsnNode constant) {
      operands = constant.cst.getClass().getSimpleName() + ' ' + constant.cst;
    } else if (instruction instanceof IntInsnNode number) {
      operands = String.valueOf(number.operand);
    } else if (instruction instanceof IincInsnNode increment) {
      operands = String.valueOf(increment.incr);
    } else if (instruction instanceof TypeInsnNode type) {
      operands = type.desc;
    } else if (instruction instanceof MultiANewArrayInsnNode array) {
      operands = array.desc + array.dims;
    }
    return instruction.getOpcode() + " " + operands;
  }
}
