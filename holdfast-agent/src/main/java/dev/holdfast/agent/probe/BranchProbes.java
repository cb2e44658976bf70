package dev.holdfast.agent.probe;

import dev.holdfast.agent.recording.MethodCoverage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Reports which way each branch goes, and which cases and exception handlers are reached. */
final class BranchProbes extends ProbeVisitor {
  private final Sites sites;
  private final MethodSite method;
  private final boolean hasFrames;

  private final Set<Label> handlers = new HashSet<>();

  private final Map<Label, Label> movedPastProbe = new HashMap<>();
  private @Nullable Label awaitingFrame;

  BranchProbes(MethodVisitor next, Sites sites, MethodSite method, boolean hasFrames) {
    super(next);
    this.sites = sites;
    this.method = method;
    this.hasFrames = hasFrames;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (!method.isRoot) {
      hit(method.id + MethodSite.ENTERED);
    }
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    if (opcode != GOTO && opcode != JSR) {
      boolean onReferences = opcode >= IF_ACMPEQ;
      if (opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE) {
        mv.visitInsn(DUP2);
      } else {
        mv.visitInsn(DUP);
        mv.visitInsn(onReferences ? ACONST_NULL : ICONST_0);
      }
      push(sites.addBranchProbes(method, MethodCoverage.getConditionLayout(opcode)));
      if (onReferences) {
        hook("same", "(Ljava/lang/Object;Ljava/lang/Object;I)V");
      } else {
        // The opcodes come in the order EQ, NE, LT, GE, GT, LE.
        int test = (opcode - IFEQ) % 6 / 2;
        hook(test == 0 ? "equal" : test == 1 ? "less" : "greater", "(III)V");
      }
    }
    super.visitJumpInsn(opcode, label);
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
    int[] keys = new int[labels.length];
    for (int index = 0; index < keys.length; index++) {
      keys[index] = min + index;
    }
    probeSwitch("tableSwitch", otherwise, keys, labels);
    super.visitTableSwitchInsn(min, max, otherwise, labels);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
    probeSwitch("lookupSwitch", otherwise, keys, labels);
    super.visitLookupSwitchInsn(otherwise, keys, labels);
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
    // A finally block may cover its own start, where the JIT compilers allow no call.
    if (type != null) {
      handlers.add(handler);
    }
    super.visitTryCatchBlock(start, end, handler, type);
  }

  @Override
  public void visitLabel(Label label) {
    super.visitLabel(label);
    awaitingFrame = null;
    if (!handlers.isEmpty() && handlers.contains(label)) {
      if (hasFrames) {
        awaitingFrame = label;
      } else {
        probe(label);
      }
    }
  }

  @Override
  public void visitFrame(
      int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
    if (!movedPastProbe.isEmpty()) {
      followMovedLabels(locals, localCount);
      followMovedLabels(stack, stackCount);
    }
    super.visitFrame(type, localCount, locals, stackCount, stack);
    if (awaitingFrame != null) {
      probe(awaitingFrame);
      awaitingFrame = null;
    }
  }

  /** The key selects the probe, because a target is also reached by fall-through and by jumps. */
  private void probeSwitch(String hookName, Label otherwise, int[] keys, Label[] labels) {
    Map<Label, Integer> targetIndexes = new HashMap<>();
    targetIndexes.put(otherwise, 0);
    for (Label label : labels) {
      targetIndexes.putIfAbsent(label, targetIndexes.size());
    }
    int firstProbe =
        sites.addBranchProbes(method, MethodCoverage.getSwitchLayout(targetIndexes.size()));
    int[] table = new int[1 + 2 * keys.length];
    table[0] = firstProbe;
    for (int index = 0; index < keys.length; index++) {
      table[1 + index] = keys[index];
      table[1 + keys.length + index] = firstProbe + targetIndexes.getOrDefault(labels[index], 0);
    }
    mv.visitInsn(DUP);
    push(sites.addSwitchTable(table));
    hook(hookName, "(II)V");
  }

  private void probe(Label target) {
    showThrowable("caught", method.id);
    hit(sites.addProbes(method, 1));
    Label moved = new Label();
    mv.visitLabel(moved);
    movedPastProbe.put(target, moved);
  }

  // A frame names an object under construction by the label of its NEW instruction.
  private void followMovedLabels(Object[] types, int count) {
    for (int i = 0; i < count; i++) {
      Label moved = types[i] instanceof Label ? movedPastProbe.get(types[i]) : null;
      if (moved != null) {
        types[i] = moved;
      }
    }
  }
}
