package dev.holdfast.worker.carve;

import dev.holdfast.agent.recording.Callback;
import dev.holdfast.agent.recording.Fill;
import dev.holdfast.agent.recording.Interaction;
import dev.holdfast.agent.recording.Outcome;
import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.worker.effects.Script;
import dev.holdfast.worker.effects.World;
import dev.holdfast.worker.trace.ProgramLoader;
import dev.holdfast.worker.trace.ProgramMocks;
import dev.holdfast.worker.trace.ProxyHandler;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A picked call in progress. It copies each field just before the call first uses it. */
final class Carving {
  private static final int LIMIT = 30_000;
  private static final int MOST_INTERACTIONS = 100;
  private static final int MOST_OBJECTS_FILLED_IN = 24;

  final CarvedCall call;

  /** How deep the replay's stack was when the call began. */
  final int depth;

  /** Objects born after this were made by the call itself, so it needs no copy of them. */
  long horizon;

  private final Histories histories;
  private final Shortcuts shortcuts;
  private final Snapshot snapshot;
  private final IdentityHashMap<Object, Origin> origins = new IdentityHashMap<>();
  private final List<Runnable> proxySubscriptions = new ArrayList<>();
  private final Set<Field> staticsSeen = new HashSet<>();
  private final Supplier<Script> script = World.follow();
  private final long fuelAtStart = Trace.fuel();
  private @Nullable Object mutableConstant;
  private @Nullable Question question;

  Carving(Pick pick, Histories histories, Shortcuts shortcuts) {
    this.histories = histories;
    this.shortcuts = shortcuts;
    call = new CarvedCall(pick);
    depth = histories.depth();
    horizon = histories.clock;
    snapshot = new Snapshot(this::known, LIMIT);
  }

  private @Nullable Node known(Object live) {
    Origin origin = histories.callsThatMade(live);
    if (origin != null) {
      origins.put(live, origin);
    }
    Node node = live == mutableConstant ? shortcuts.standIn(live) : shortcuts.known(live);
    if (node != null && node.kind == Node.Kind.STUB && live instanceof Proxy) {
      proxySubscriptions.add(ProxyHandler.subscribe(live));
    } else if (node != null && node.kind == Node.Kind.STUB) {
      ProgramMocks.subscribe(live);
    }
    return node;
  }

  void takeInputs(@Nullable Object receiver, @Nullable Object[] arguments) {
    if (receiver != null) {
      call.inputs.add(snapshot.takeShallow(receiver));
    }
    for (Object argument : arguments) {
      call.inputs.add(snapshot.takeShallow(argument));
    }
  }

  /** Pass no field for all of them. */
  void using(Object object, @Nullable Field field) {
    if (field != null) {
      snapshot.takeField(object, field);
    } else if (ProgramLoader.loaded(object.getClass())) {
      Fields.of(object.getClass()).forEach(each -> snapshot.takeField(object, each));
    }
  }

  void usingStatic(Field field, boolean needsCopy) {
    if (staticsSeen.add(field) && needsCopy) {
      mutableConstant = Fields.get(field, null);
      String key = field.getDeclaringClass().getName() + '#' + field.getName();
      call.statics.put(key, snapshot.takeShallow(mutableConstant));
      mutableConstant = null;
    }
  }

  /** Whether a call on this object is one that a stub in its place would have to answer. */
  boolean awaitsQuestionTo(Object receiver, boolean isIncludedCode) {
    Node node = question == null || question.callback != null ? snapshot.nodeOf(receiver) : null;
    if (question != null
        && question.callback != null
        && question.call.arguments.get(question.callback.argument) == node) {
      return false;
    }
    return node != null
        && (node.kind == Node.Kind.STUB || (node.kind == Node.Kind.OBJECT && !isIncludedCode))
        && call.interactions.size() < MOST_INTERACTIONS;
  }

  void asking(Object receiver, Executable method, @Nullable Object[] arguments, int stackDepth) {
    List<String> types = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      Class<?> type = method.getParameterTypes()[i];
      types.add(type.getName());
      boolean isVarargs = method.isVarArgs() && i == arguments.length - 1;
      boolean isBuffer = type.isArray() && type.getComponentType().isPrimitive() && !isVarargs;
      values.add(
          isBuffer && arguments[i] != null
              ? new Node(Node.Kind.OPAQUE, type.getName()).withDetail("a buffer")
              : snapshot.takeShallow(arguments[i]));
    }
    Call asked = new Call(method.getDeclaringClass().getName(), method.getName(), types, values);
    question = new Question(receiver, asked, stackDepth, question, call.interactions.size());
  }

  void filling(int position, Object argument, Field field, @Nullable Object value) {
    // A proxy may call another one, whose arguments are not those of the open question.
    if (question != null
        && question.call.arguments.indexOf(snapshot.nodeOf(argument)) == position) {
      using(argument, field);
      String key = Fields.key(argument.getClass(), field);
      question.fills.add(new Fill(position, key, snapshot.takeShallow(value)));
    }
  }

  void callingBack(int position, List<Object> handed) {
    if (question != null) {
      List<Node> nodes = new ArrayList<>();
      handed.forEach(stub -> nodes.add((Node) Objects.requireNonNull(snapshot.takeShallow(stub))));
      int earlier = question.callback == null ? 0 : question.callback.times;
      question.callback = new Callback(position, earlier + 1, nodes);
    }
  }

  void answered(@Nullable Object result, @Nullable Throwable thrown, int stackDepth) {
    Question asked = question;
    if (asked == null || stackDepth > asked.stackDepth) {
      return;
    }
    question = asked.outer;
    Outcome outcome =
        thrown == null
            ? Outcome.returned(snapshot.takeShallow(result))
            : Outcome.threw(thrown.getClass().getName(), thrown.getMessage());
    Node collaborator = java.util.Objects.requireNonNull(snapshot.nodeOf(asked.receiver));
    Interaction interaction = new Interaction(collaborator, asked.call, outcome);
    interaction.fills.addAll(asked.fills);
    interaction.callback = asked.callback;
    call.interactions.add(asked.position, interaction);
    horizon = histories.clock;
  }

  /** Uses the fields that a map or set needs of its keys, though the call may not have. */
  @SuppressWarnings({"unchecked", "ReturnValueIgnored", "SelfComparison"})
  void compareKeys() {
    for (Node node : new ArrayList<>(snapshot.nodes())) {
      Object live = node.kind == Node.Kind.MADE ? snapshot.liveOf(node) : null;
      try {
        Object keys = live instanceof Map ? ((Map<?, ?>) live).keySet() : live;
        boolean isSorted = keys instanceof SortedSet;
        for (Object key : keys instanceof Set ? ((Set<?>) keys).toArray() : new Object[0]) {
          if (key != null && snapshot.nodeOf(key) != null && ProgramLoader.loaded(key.getClass())) {
            if (isSorted && key instanceof Comparable) {
              ((Comparable<Object>) key).compareTo(key);
            } else {
              key.hashCode();
            }
          }
        }
      } catch (RuntimeException e) {
        // Rebuilding the map will then fail too, and say so.
      }
    }
  }

  CarvedCall finish(@Nullable Object result, @Nullable Throwable thrown) {
    call.outcome = Outcomes.brief(result, thrown);
    call.script = script.get();
    call.gaveElements = Outcomes.hasElements(result);
    call.iterations = fuelAtStart - Trace.fuel();
    call.truncated = snapshot.isTruncated();
    fillInUnusedFields();
    Streams streams = new Streams();
    for (Node node : snapshot.nodes()) {
      Object live = snapshot.liveOf(node);
      Origin origin = origins.get(live);
      if (origin != null) {
        call.origins.put(node, origin);
      } else if (node.kind == Node.Kind.ARRAY || node.kind == Node.Kind.MADE) {
        call.identities.put(node, histories.lives.of(live));
        streams.trim(node, live, LIMIT);
      }
    }
    histories.takeCopies(call.origins.values());
    proxySubscriptions.forEach(Runnable::run);
    return call;
  }

  /** The call never touched them, so they are still as they were before it. */
  private void fillInUnusedFields() {
    Set<Node> filled = new HashSet<>();
    for (int round = 0; round < 2; round++) {
      for (Node node : new ArrayList<>(snapshot.nodes())) {
        if (node.kind == Node.Kind.OBJECT
            && filled.size() < MOST_OBJECTS_FILLED_IN
            && filled.add(node)) {
          Set<String> used = new HashSet<>(node.fields.keySet());
          using(snapshot.liveOf(node), null);
          Map<String, @Nullable Object> unused = new LinkedHashMap<>(node.fields);
          unused.keySet().removeAll(used);
          node.fields.keySet().retainAll(used);
          call.unusedFields.put(node, unused);
        }
      }
    }
  }

  private static final class Question {
    final Object receiver;
    final Call call;
    final int stackDepth;

    /** The question whose callback asked this one. */
    final @Nullable Question outer;

    final int position;
    final List<Fill> fills = new ArrayList<>();
    @Nullable Callback callback;

    Question(Object receiver, Call call, int stackDepth, @Nullable Question outer, int position) {
      this.outer = outer;
      this.position = position;
      this.receiver = receiver;
      this.call = call;
      this.stackDepth = stackDepth;
    }
  }
}
