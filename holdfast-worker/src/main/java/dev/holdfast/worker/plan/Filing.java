package dev.holdfast.worker.plan;

import dev.holdfast.runtime.State;
import dev.holdfast.runtime.Statics;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Nodes;
import dev.holdfast.worker.carve.CarvedCall;
import dev.holdfast.worker.carve.Sinks;
import dev.holdfast.worker.scenario.FromState;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.Stored;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a call's objects in a state file, and plugs stubs in where that holds collaborators. */
final class Filing {
  private static final int MOST_STUBS = 12;

  /** The step that loads the file. Its content is known only once all other steps are. */
  private final int state;

  private final Assembly assembly;
  private final Map<String, @Nullable Object> roots = new LinkedHashMap<>();

  Filing(Assembly assembly) {
    this.assembly = assembly;
    state = assembly.literal(null);
  }

  /** The steps that must come before any object is taken from the file. */
  void open(Stubbing stubbing, boolean withStatics) {
    CarvedCall call = assembly.call;
    if (withStatics) {
      roots.putAll(call.statics);
    }
    List<@Nullable Object> held = new ArrayList<>(roots.values());
    held.addAll(call.inputs);
    call.interactions.forEach(interaction -> held.add(interaction.outcome.value));
    Map<Node, Integer> stubs = new LinkedHashMap<>();
    for (Node node : Nodes.reachable(held)) {
      if (node.kind == Node.Kind.STUB) {
        stubs.put(node, plugIn(node, stubbing, isHeldByObject(node, held)));
      }
    }
    if (stubs.size() > MOST_STUBS) {
      throw new Assembly.DeadEnd("it has too many collaborators");
    }
    if (withStatics) {
      assembly.add(
          Invoke.of(Statics.class, "load", State.class),
          assembly.add(Invoke.of(Statics.class, "save")),
          state);
    }
    stubs.forEach(stubbing::teach);
    // What the call writes to a stream deep inside its inputs should be in the test's reach.
    Nodes.reachable(call.inputs).stream()
        .filter(node -> Sinks.isInMemory(node) && !call.inputs.contains(node))
        .findFirst()
        .ifPresent(sink -> take("output", sink, assembly.load(sink.type)));
  }

  /** The step that takes the value from the file. */
  int take(Object value, Class<?> declared) {
    return take(nameFor(declared), value, declared);
  }

  /** Puts the step that loads the file among the others. */
  Scenario close(List<Step> steps) {
    steps.set(state, new Step(new Stored(roots, assembly.loader, true)));
    return roots.isEmpty() ? new Scenario(steps).tidied() : new Scenario(steps);
  }

  private int take(String name, Object value, Class<?> declared) {
    return assembly.add(new FromState(addRoot(name, value), declared), state);
  }

  private int plugIn(Node node, Stubbing stubbing, boolean isInFile) {
    Class<?> type = assembly.load(node.type);
    int stub = stubbing.untaught(node, type, type);
    if (stub < 0) {
      throw new Assembly.DeadEnd("a test cannot stub " + node.type);
    } else if (isInFile) {
      Op plugIn = Invoke.of(State.class, "plugIn", String.class, Object.class);
      assembly.add(plugIn, state, assembly.literal(addRoot(nameFor(type), node)), stub);
    }
    return stub;
  }

  private boolean isHeldByObject(Node stub, List<@Nullable Object> held) {
    return roots.containsValue(stub)
        || Nodes.reachable(held).stream().anyMatch(node -> Nodes.children(node).contains(stub));
  }

  private String addRoot(String name, Object value) {
    String unique = name;
    for (int number = 2; roots.containsKey(unique); number++) {
      unique = name + number;
    }
    roots.put(unique, value);
    return unique;
  }

  private static String nameFor(Class<?> type) {
    String simple = type.getSimpleName().replace("[]", "s");
    int capitals = Math.max(1, simple.replaceFirst("[A-Z]?[^A-Z].*", "").length());
    return simple.substring(0, capitals).toLowerCase(Locale.ROOT) + simple.substring(capitals);
  }
}
