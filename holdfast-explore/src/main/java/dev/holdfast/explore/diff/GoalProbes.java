package dev.holdfast.explore.diff;

import dev.holdfast.worker.trace.Addition;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Trace;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reports which {@link CoverageGoal}s a run reaches. Each goal has a start and an end counter. */
public final class GoalProbes implements Addition {
  private static final Map<Integer, CoverageGoal.Kind> KINDS = new HashMap<>();
  private static final BitSet STARTED = new BitSet();
  private static final BitSet REACHED_BY_INITIALIZERS = new BitSet();
  private static int[] counters = {};
  private static long hitCount;
  private static boolean isRecording;
  private static @Nullable Thread searchThread;

  private final Map<String, List<CoverageGoal>> goalsByMethod;

  /** Must be called on the thread that runs the Scenarios, before the first run. */
  public GoalProbes(List<CoverageGoal> goals) {
    goalsByMethod = goals.stream().collect(Collectors.groupingBy(goal -> goal.method));
    register(goals);
  }

  private static void register(List<CoverageGoal> goals) {
    goals.forEach(goal -> KINDS.put(goal.id, goal.kind));
    counters = new int[2 * (KINDS.keySet().stream().reduce(0, Math::max) + 1)];
    searchThread = Thread.currentThread();
  }

  /** Called by the probes. */
  public static void count(int counter) {
    // A static initializer runs once, during the search's own run or while a class is loaded.
    if (Thread.currentThread() == searchThread
        && (isRecording || !Trace.isTraced() || Trace.isInitializing())) {
      counters[counter]++;
      hitCount++;
      STARTED.set(counter / 2);
    }
  }

  /** Rises whenever changed code runs. */
  static long getHitCount() {
    return hitCount;
  }

  static void startRecording() {
    REACHED_BY_INITIALIZERS.or(takeReachedGoals(false));
    isRecording = true;
  }

  static void stopRecording() {
    takeReachedGoals(false);
    isRecording = false;
  }

  static BitSet getGoalsReachedByInitializers() {
    return REACHED_BY_INITIALIZERS;
  }

  /**
   * Returns the goals reached since the last call.
   *
   * @param endedDeliberately whether the program threw its own exception or exited
   */
  static BitSet takeReachedGoals(boolean endedDeliberately) {
    BitSet reached = new BitSet();
    for (int id = STARTED.nextSetBit(0); id >= 0; id = STARTED.nextSetBit(id + 1)) {
      int starts = counters[2 * id];
      int ends = counters[2 * id + 1];
      CoverageGoal.Kind kind = KINDS.get(id);
      reached.set(
          id,
          kind == CoverageGoal.Kind.JUMP_TAKEN
              ? starts > ends
              : ends > 0 || (kind == CoverageGoal.Kind.STATEMENT && endedDeliberately));
      counters[2 * id] = 0;
      counters[2 * id + 1] = 0;
    }
    STARTED.clear();
    return reached;
  }

  @Override
  public void add(ClassNode type, MethodNode method, MethodSite site, AbstractInsnNode[] own) {
    List<CoverageGoal> goals = goalsByMethod.get(site.toString());
    if (goals == null) {
      return;
    }
    AbstractInsnNode[] code =
        Stream.of(own).filter(each -> each.getOpcode() >= 0).toArray(AbstractInsnNode[]::new);
    for (CoverageGoal goal : goals) {
      InsnList end = createProbe(2 * goal.id + 1);
      AbstractInsnNode blockEnd = code[goal.blockEndIndex];
      if (goal.kind == CoverageGoal.Kind.ENTRY) {
        method.instructions.insert(end);
        continue;
      }
      method.instructions.insertBefore(code[goal.instructionIndex], createProbe(2 * goal.id));
      if (goal.kind == CoverageGoal.Kind.STATEMENT && transfersControl(blockEnd)) {
        method.instructions.insertBefore(blockEnd, end);
      } else {
        method.instructions.insert(blockEnd, end);
      }
    }
  }

  /** Whether the instruction is a jump, a switch, a return or a throw. */
  public static boolean transfersControl(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return instruction instanceof JumpInsnNode
        || (opcode >= Opcodes.RET && opcode <= Opcodes.RETURN)
        || opcode == Opcodes.ATHROW;
  }

  private static InsnList createProbe(int counter) {
    InsnList probe = new InsnList();
    probe.add(new LdcInsnNode(counter));
    probe.add(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC, Type.getInternalName(GoalProbes.class), "count", "(I)V"));
    return probe;
  }
}
