package dev.holdfast.worker.carve;

import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.worker.carve.Lives.Life;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.ProgramLoader;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps, for every object, the cheapest known run of calls that would make it as it is now. The
 * bookkeeping is approximate on purpose: each recipe is proved by running it.
 */
final class Histories {
  /** For a step that may not give the same state, or an argument that must be left null. */
  private static final int DOUBT = 12;

  private static final int HIGHEST_COST = 60;
  private static final int MOST_COPIES = 8;
  private static final int COPY_LIMIT = 200;

  final Lives lives = new Lives();
  long clock;

  private final Shortcuts shortcuts;
  private final List<Frame> stack = new ArrayList<>();
  private int unseen;

  Histories(Shortcuts shortcuts) {
    this.shortcuts = shortcuts;
  }

  int depth() {
    return stack.size() + unseen;
  }

  /** Null past the outermost call, and for a static initializer. */
  @Nullable MethodSite getOpenMethod(int distance) {
    return distance < stack.size() ? stack.get(stack.size() - 1 - distance).method : null;
  }

  void clearStack() {
    stack.clear();
    unseen = 0;
  }

  void created(Object object) {
    Life life = lives.of(object);
    if (life.birth == 0 && life.lastWrite == 0 && life.origin == null) {
      life.birth = ++clock;
      life.shared |= Trace.isInitializing();
    }
  }

  void writing(Life life) {
    if (life.origin instanceof Origin.Copy) {
      take((Origin.Copy) life.origin);
      life.origin = null;
    }
    life.drifted = true;
    noteWrite(life);
  }

  private void noteWrite(Life life) {
    life.lastWrite = ++clock;
    life.changedAtRunTime |= !Trace.isInitializing();
    Frame frame = top();
    if (frame != null && life.birth < frame.start && !life.shared && !frame.holds(life)) {
      frame.wroteElsewhere = true;
    }
  }

  /** The current call depends on static state that a test would not have. */
  void readChangedStatic() {
    Frame frame = top();
    if (frame != null) {
      frame.readChangedStatic = true;
    }
  }

  /** A static initializer's calls are no part of the call that set it off. */
  void initializing() {
    stack.add(new Frame(null, ++clock, 0));
  }

  /** For a lambda or a stub: it counts as a level of the stack, but a test cannot call it. */
  void enteredUnseen() {
    unseen++;
  }

  void exitedUnseen() {
    unseen--;
  }

  void entered(MethodSite method, @Nullable Object receiver, @Nullable Object[] arguments) {
    int first = receiver == null ? 0 : 1;
    Frame frame = new Frame(method, ++clock, first + arguments.length);
    frame.hasReceiver = receiver != null;
    for (int i = 0; i < frame.inputs.length; i++) {
      Object input = i < first ? receiver : arguments[i - first];
      if (input == null || Literals.isPlain(input)) {
        frame.inputs[i] = input;
        frame.cost += input instanceof String ? ((String) input).length() / 80 : 0;
        continue;
      }
      Life life = lives.of(input);
      Origin origin = originOf(input, life);
      int cost = origin == null ? HIGHEST_COST : costOf(origin, life);
      boolean leftNull = i >= first && cost > DOUBT * 2;
      frame.lives[i] = life;
      frame.inputs[i] = leftNull ? null : origin;
      frame.cost += leftNull ? DOUBT : cost;
    }
    stack.add(frame);
  }

  /** For a call that goes into no history. */
  void enteredAsleep(MethodSite method) {
    Frame frame = new Frame(method, clock, 0);
    frame.cost = HIGHEST_COST;
    stack.add(frame);
  }

  /** Pass no method at the end of a static initializer. */
  void exited(@Nullable MethodSite method, @Nullable Object result, boolean normally) {
    Frame frame = null;
    while (!stack.isEmpty() && (frame == null || frame.method != method)) {
      frame = stack.remove(stack.size() - 1);
    }
    if (frame == null || method == null) {
      return;
    }
    if (frame.readChangedStatic) {
      readChangedStatic();
    }
    frame.cost += (method.included ? 1 : 2) + (int) Math.min(6, (clock - frame.start) / 2000);
    boolean usable = normally && frame.cost <= HIGHEST_COST && mayBeCalled(method, frame);
    Origin.Event event = usable ? new Origin.Event(method, frame.start, frame.inputs) : null;
    long inputsLastWritten = settleInputs(frame, event);
    if (event != null && result != null && ProgramLoader.loaded(result.getClass())) {
      settleResult(frame, event, result, inputsLastWritten);
    }
  }

  private long settleInputs(Frame frame, Origin.@Nullable Event event) {
    long lastWritten = 0;
    for (int i = 0; i < frame.lives.length; i++) {
      Life life = frame.lives[i];
      if (life == null) {
        continue;
      }
      // A write to some other old object is taken for a write to a part of the receiver.
      boolean inPart = frame.wroteElsewhere && (i == 0 || !frame.hasReceiver);
      if ((inPart || life.lastWrite > frame.start) && !(life.origin instanceof Origin.Copy)) {
        life.drifted |= inPart;
        noteWrite(life);
        if (event != null && frame.inputs[i] instanceof Origin.ByCall) {
          offer(life, new Origin.ByCall(event, i, frame.cost));
        }
      }
      lastWritten = Math.max(lastWritten, life.lastWrite);
    }
    return lastWritten;
  }

  private void settleResult(Frame frame, Origin.Event event, Object result, long inputsWritten) {
    if (event.method.isConstructor() && !result.getClass().getName().equals(event.method.owner)) {
      return;
    }
    Life life = lives.of(result);
    if (frame.holds(life) || life.origin instanceof Origin.Copy) {
      return;
    }
    boolean isFresh = life.birth > frame.start;
    boolean isSure =
        isFresh
            || (!frame.readChangedStatic
                && (!life.changedAtRunTime || life.lastWrite <= inputsWritten));
    int cost = frame.cost + (isFresh ? 0 : 1) + (isSure ? 0 : DOUBT);
    offer(life, new Origin.ByCall(event, Origin.ByCall.RESULT, cost));
  }

  /** On a tie the newer wins, which is the outer call: the one that the program's author wrote. */
  private static void offer(Life life, Origin origin) {
    if (life.origin == null || origin.cost <= costOf(life.origin, life)) {
      life.origin = origin;
      life.drifted = false;
    }
  }

  private static int costOf(Origin origin, Life life) {
    return origin.cost + (life.drifted && origin instanceof Origin.ByCall ? DOUBT : 0);
  }

  /** The package of the test is not known yet, so included code gets the benefit of the doubt. */
  private boolean mayBeCalled(MethodSite method, Frame frame) {
    if (!method.isPublic()) {
      frame.cost += 1;
      return method.included;
    }
    return method.included || frame.hasReceiver || isPublicClass(method);
  }

  private boolean isPublicClass(MethodSite method) {
    try {
      return Modifier.isPublic(method.in(shortcuts.loader).getDeclaringClass().getModifiers());
    } catch (ReflectiveOperationException | LinkageError e) {
      return false;
    }
  }

  private @Nullable Origin originOf(Object object, Life life) {
    boolean isCopied = !ProgramLoader.loaded(object.getClass());
    if ((isCopied && life.origin == null && life.copies++ < MOST_COPIES)
        || (life.shared
            && !(life.origin instanceof Origin.Copy)
            && shortcuts.isOpenConstant(object))
        || (life.origin == null && object instanceof Enum)) {
      life.origin = new Origin.Copy(life, object);
    }
    return life.origin;
  }

  /** The calls that made the object as it is now, if they are known. */
  @Nullable Origin callsThatMade(Object object) {
    Origin origin = lives.of(object).origin;
    return origin instanceof Origin.ByCall ? origin : null;
  }

  /** Takes the copies that the origins still lack. */
  void takeCopies(Iterable<Origin> origins) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<@Nullable Object> pending = new ArrayList<>();
    origins.forEach(pending::add);
    while (!pending.isEmpty()) {
      Object next = pending.remove(pending.size() - 1);
      if (next instanceof Origin.ByCall && seen.add(((Origin.ByCall) next).event)) {
        Collections.addAll(pending, ((Origin.ByCall) next).event.inputs);
      } else if (next instanceof Origin.Copy && seen.add(next)) {
        take((Origin.Copy) next);
        pending.addAll(((Origin.Copy) next).parts.values());
      }
    }
  }

  private void take(Origin.Copy copy) {
    Object live = copy.live;
    if (live == null) {
      return;
    }
    copy.live = null;
    Snapshot snapshot = new Snapshot(shortcuts, COPY_LIMIT);
    Object value = snapshot.takeShallow(live);
    copy.value = snapshot.isTruncated() ? null : value;
    for (Node node : snapshot.nodes()) {
      Origin part =
          node.kind == Node.Kind.OBJECT || node.kind == Node.Kind.OPAQUE
              ? callsThatMade(snapshot.liveOf(node))
              : null;
      if (part != null) {
        copy.parts.put(node, part);
      }
    }
  }

  private @Nullable Frame top() {
    return stack.isEmpty() ? null : stack.get(stack.size() - 1);
  }

  private static final class Frame {
    final @Nullable MethodSite method;
    final long start;
    final @Nullable Object[] inputs;
    final @Nullable Life[] lives;
    boolean hasReceiver;
    boolean wroteElsewhere;
    boolean readChangedStatic;
    int cost;

    Frame(@Nullable MethodSite method, long start, int inputCount) {
      this.method = method;
      this.start = start;
      inputs = new Object[inputCount];
      lives = new Life[inputCount];
    }

    boolean holds(Life life) {
      for (Life input : lives) {
        if (input == life) {
          return true;
        }
      }
      return false;
    }
  }
}
