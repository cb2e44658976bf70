package dev.holdfast.worker.carve;

import dev.holdfast.agent.edge.Edge;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.state.Boundary;
import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.runtime.state.ValueWriters;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.trace.ProgramLoader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The objects that a snapshot need not look into: constants, collaborators, sinks, users' own. */
final class Shortcuts implements Boundary {
  private static final int WRITTEN_LIMIT = 2_000;

  final ClassLoader loader;

  private final Rules rules;
  private final ValueWriters writers;
  private final IdentityHashMap<Object, Field> constants = new IdentityHashMap<>();
  private final IdentityHashMap<Class<?>, Optional<Class<?>>> edge = new IdentityHashMap<>();

  Shortcuts(ClassLoader loader, Rules rules) {
    this.loader = loader;
    this.rules = rules;
    writers = new ValueWriters(loader);
  }

  /** For a class that has just been initialized. */
  void noteConstantsOf(Class<?> type) {
    for (Field field : Members.fields(type)) {
      int modifiers = field.getModifiers();
      Object value =
          Modifier.isStatic(modifiers) && Modifier.isFinal(modifiers)
              ? Fields.get(field, null)
              : null;
      if (value == null
          || Literals.isPlain(value)
          || value instanceof Enum
          || value instanceof Class) {
        continue;
      }
      // A private table is better written out; a private sentinel is compared by identity.
      boolean isTable = !ProgramLoader.loaded(value.getClass()) && value.getClass() != Object.class;
      if (Modifier.isPrivate(modifiers) ? !isTable : !isOpenConstant(value)) {
        constants.merge(value, field, (old, other) -> Modifier.isPrivate(modifiers) ? old : other);
      }
    }
  }

  boolean isOpenConstant(Object value) {
    Field field = constants.get(value);
    return field != null && !Modifier.isPrivate(field.getModifiers());
  }

  @Override
  public @Nullable Node known(Object live) {
    Field constant = constants.get(live);
    if (constant != null) {
      return new Node(Node.Kind.CONSTANT, live.getClass().getName())
          .withDetail(constant.getDeclaringClass().getName() + '#' + constant.getName());
    }
    return standIn(live);
  }

  @Nullable Node standIn(Object live) {
    Class<?> stubbed = stubType(live);
    if (stubbed != null) {
      return new Node(Node.Kind.STUB, stubbed.getName());
    }
    Node sink = Sinks.inPlaceOf(live);
    if (sink != null) {
      return sink;
    }
    Call call = live instanceof Collection ? null : writers.callFor(live);
    return call == null ? null : written(live, call);
  }

  private @Nullable Class<?> stubType(Object live) {
    Class<?> stubbed = Stubs.typeOf(live);
    if (stubbed != null) {
      return stubbed;
    }
    return live instanceof Proxy && live.getClass().getInterfaces().length == 1
        ? live.getClass().getInterfaces()[0]
        : edge.computeIfAbsent(
                live.getClass(),
                type ->
                    Optional.<Class<?>>ofNullable(Edge.stubType(live, rules))
                        .filter(Stubs::canStub))
            .orElse(null);
  }

  private Node written(Object live, Call call) {
    Snapshot snapshot = new Snapshot(this, WRITTEN_LIMIT);
    List<@Nullable Object> arguments = new ArrayList<>();
    call.arguments.forEach(argument -> arguments.add(snapshot.take(argument)));
    Node node = new Node(Node.Kind.MADE, live.getClass().getName());
    node.calls.add(new Call(call.owner, call.name, call.parameterTypes, arguments));
    return node;
  }
}
