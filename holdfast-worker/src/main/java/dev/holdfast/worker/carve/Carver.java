package dev.holdfast.worker.carve;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.carve.Lives.Life;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.trace.FieldSite;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The second, close replay: cuts out the picked calls, with the histories of their objects. */
final class Carver extends ReplayListener {
  private final ClassLoader loader;
  private final ClassValue<Boolean> isIncluded;
  private final Shortcuts shortcuts;
  private final Histories histories;
  private final Set<Field> reassignedStatics = new HashSet<>();
  private final InitialStatics initialStatics = new InitialStatics();

  /** The picked calls in progress, outermost first. A static initializer starts a list afresh. */
  private List<Carving> open = new ArrayList<>();

  private final Deque<List<Carving>> interrupted = new ArrayDeque<>();
  private Map<Long, Pick> picks = new HashMap<>();
  private Attention attention = new Attention(Collections.emptyList());
  private List<CarvedCall> carved = new ArrayList<>();
  private boolean stopsAfterLastPick;

  /** Set while our own work runs the user's code: a ValueWriter, or an exception's getMessage. */
  private boolean deaf;

  /** The one carving that hears reads while its keys are being compared. */
  private @Nullable Carving hashing;

  Carver(ClassLoader loader, Rules rules) {
    this.loader = loader;
    isIncluded =
        new ClassValue<Boolean>() {
          @Override
          protected Boolean computeValue(Class<?> type) {
            return rules.includesClass(type.getName());
          }
        };
    shortcuts = new Shortcuts(loader, rules);
    histories = new Histories(shortcuts);
  }

  /** Readies the next replay; the list fills as it runs, innermost calls first. */
  List<CarvedCall> expect(Map<Long, Pick> chosen, boolean stopsAfterLastPick) {
    this.stopsAfterLastPick = stopsAfterLastPick;
    picks = new HashMap<>(chosen);
    attention = new Attention(chosen.values());
    open = new ArrayList<>();
    interrupted.clear();
    histories.clearStack();
    carved = new ArrayList<>();
    return carved;
  }

  /** The picks that the replay has not finished. */
  List<Pick> unfinished() {
    return new ArrayList<>(picks.values());
  }

  /** For a static field that the replay's set-up gave its recorded value. */
  void noteReassigned(Field field) {
    reassignedStatics.add(field);
  }

  @Override
  public void reached(int slot) {
    if (!open.isEmpty() && !deaf) {
      open.get(open.size() - 1).call.slots.set(slot);
    }
  }

  @Override
  public void initializing() {
    interrupted.push(open);
    open = new ArrayList<>();
    histories.initializing();
  }

  @Override
  public void initialized(MethodSite initializer) {
    open = interrupted.pop();
    histories.exited(null, null, true);
    try {
      Class<?> type = Class.forName(initializer.owner, false, loader);
      shortcuts.noteConstantsOf(type);
      initialStatics.addClass(type);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void entered(MethodSite method, @Nullable Object receiver, @Nullable Object[] arguments) {
    if (deaf || hasEnded()) {
      return;
    }
    int ordinal = method.included ? nextOrdinal(method) : -1;
    if (isAsleep()) {
      histories.enteredAsleep(method);
      return;
    }
    deaf = true;
    try {
      for (int i = 0; i < open.size() && receiver != null; i++) {
        if (open.get(i).awaitsQuestionTo(receiver, isIncluded.get(receiver.getClass()))) {
          open.get(i).asking(receiver, method.in(loader), arguments, histories.depth());
        }
      }
      Pick pick = method.included ? picks.get(Pick.key(method, ordinal)) : null;
      if (pick != null) {
        attention.reached(pick);
        Carving carving = new Carving(pick, histories, shortcuts);
        carving.takeInputs(receiver, arguments);
        open.add(carving);
      }
    } catch (ReflectiveOperationException | LinkageError optionalDependencyIsAbsent) {
      // The call goes unnoted, and whatever needed it fails its proof.
    } finally {
      histories.entered(method, receiver, arguments);
      deaf = false;
    }
  }

  @Override
  public void exited(MethodSite method, @Nullable Object result, @Nullable Throwable thrown) {
    if (deaf || hasEnded()) {
      return;
    }
    deaf = true;
    try {
      histories.exited(method, result, thrown == null);
      int depth = histories.depth();
      while (!open.isEmpty() && open.get(open.size() - 1).depth >= depth) {
        finish(open.remove(open.size() - 1), result, thrown);
      }
      for (int i = 0; i < open.size(); i++) {
        open.get(i).answered(result, thrown, depth);
      }
    } finally {
      deaf = false;
    }
  }

  @Override
  @Nullable MethodSite getOpenMethod(int distance) {
    return deaf ? null : histories.getOpenMethod(distance);
  }

  private boolean isAsleep() {
    return open.isEmpty() && attention.isAsleep();
  }

  private void finish(Carving carving, @Nullable Object result, @Nullable Throwable thrown) {
    hashing = carving;
    try {
      carving.compareKeys();
    } finally {
      hashing = null;
    }
    CarvedCall call = carving.finish(result, thrown);
    carved.add(call);
    picks.remove(Pick.key(call.pick.method, call.pick.ordinal));
    if (picks.isEmpty() && stopsAfterLastPick) {
      stop();
    }
    if (!open.isEmpty()) {
      open.get(open.size() - 1).call.slots.or(call.slots);
    }
  }

  @Override
  public void asking(Object collaborator, Method method, @Nullable Object[] arguments) {
    for (int i = 0; i < open.size() && !deaf; i++) {
      if (open.get(i).awaitsQuestionTo(collaborator, false)) {
        open.get(i).asking(collaborator, method, arguments, histories.depth());
      }
    }
    histories.enteredUnseen();
  }

  @Override
  public void answered(Object collaborator, @Nullable Object result, @Nullable Throwable thrown) {
    histories.exitedUnseen();
    for (int i = 0; i < open.size() && !deaf; i++) {
      open.get(i).answered(result, thrown, histories.depth());
    }
  }

  @Override
  public void filling(int position, Object argument, Field field, @Nullable Object value) {
    open.forEach(carving -> carving.filling(position, argument, field, value));
  }

  @Override
  public void callingBack(int position, List<Object> handed) {
    open.forEach(carving -> carving.callingBack(position, handed));
  }

  @Override
  public void created(Object object) {
    if (!isAsleep()) {
      histories.created(object);
    }
  }

  @Override
  public void reading(Object object, @Nullable FieldSite field) {
    Carving keys = hashing;
    if (keys != null) {
      hashing = null;
      keys.using(object, field == null ? null : field.in(loader));
      hashing = keys;
    } else if (!open.isEmpty() && !deaf) {
      using(object, histories.lives.of(object), field);
    }
  }

  @Override
  public void writing(Object object, @Nullable FieldSite field) {
    if (!deaf && !isAsleep()) {
      Life life = histories.lives.of(object);
      if (field != null) {
        using(object, life, field);
      }
      histories.writing(life);
    }
  }

  private void using(Object object, Life life, @Nullable FieldSite site) {
    deaf = true;
    try {
      for (int i = 0; i < open.size(); i++) {
        if (life.birth <= open.get(i).horizon) {
          open.get(i).using(object, site == null ? null : site.in(loader));
        }
      }
    } finally {
      deaf = false;
    }
  }

  @Override
  public void readStatic(FieldSite site) {
    Field field = deaf || isAsleep() ? null : site.in(loader);
    if (field == null) {
      return;
    }
    boolean changed =
        reassignedStatics.contains(field)
            || (!open.isEmpty() && initialStatics.isReassigned(field));
    Object value = field.getType().isPrimitive() ? null : Fields.get(field, null);
    if (value != null && !Literals.isPlain(value)) {
      Life life = histories.lives.of(value);
      life.shared = true;
      changed |= life.changedAtRunTime || value instanceof ThreadLocal;
    }
    if (changed) {
      histories.readChangedStatic();
      deaf = true;
      try {
        open.forEach(carving -> carving.usingStatic(field, true));
      } finally {
        deaf = false;
      }
    }
  }

  @Override
  public void writingStatic(FieldSite site) {
    Field field = deaf || Trace.isInitializing() ? null : site.in(loader);
    if (field != null) {
      reassignedStatics.add(field);
      open.forEach(carving -> carving.usingStatic(field, false));
    }
  }
}
