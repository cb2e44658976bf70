package dev.holdfast.runtime.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns values back into live objects. Of the program's constructors it runs only a record's, since
 * the JVM offers no other way to fill one. Not thread-safe.
 */
public final class Rebuilder {
  /** The value cannot be rebuilt; the message says why. */
  public static class Impossible extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Impossible(String reason) {
      super(reason);
    }

    Impossible(String reason, @Nullable Throwable cause) {
      super(reason, cause);
    }
  }

  /** A class, field or constant that the value names is gone or has another type. */
  public static final class Outdated extends Impossible {
    private static final long serialVersionUID = 1;

    Outdated(String reason) {
      super(reason);
    }
  }

  private final Maker maker;
  private final Function<Node, Object> stubs;
  private final Map<Node, Object> built = new HashMap<>();
  private final Set<Node> finished = new HashSet<>();

  /** The function is asked once for each STUB node. */
  public Rebuilder(ClassLoader loader, Function<Node, Object> stubs) {
    this.maker = new Maker(loader);
    this.stubs = stubs;
  }

  /**
   * The live object for a value; the same node always gives the same object. A field that is absent
   * or OPAQUE keeps its default.
   *
   * @throws Impossible if the value is OPAQUE, or an array or JDK object in it holds one that is
   */
  public @Nullable Object build(@Nullable Object value) {
    if (value instanceof Node && !finished.contains(value)) {
      for (List<Node> component : Components.of((Node) value, finished)) {
        try {
          buildTogether(component);
        } catch (RuntimeException | Error e) {
          component.forEach(built::remove);
          throw e;
        }
        finished.addAll(component);
      }
    }
    return live(value);
  }

  public @Nullable Object builtFor(Node node) {
    return built.get(node);
  }

  /** Gives each existing object its node's state, and has it stand for the node from now on. */
  public void buildInto(Map<Node, Object> existing) {
    existing.forEach(
        (node, object) -> {
          boolean onlyFields =
              node.kind == Node.Kind.OBJECT
                  && !needsArguments(node)
                  && object.getClass() == maker.type(node.type);
          if (onlyFields || node.kind == Node.Kind.OPAQUE) {
            built.putIfAbsent(node, object);
          }
        });
    existing.forEach(
        (node, object) -> {
          InPlace.copy(build(node), object);
          built.put(node, object);
        });
  }

  /** Builds nodes that all lead to each other, given that everything else they need is finished. */
  private void buildTogether(List<Node> component) {
    List<Node> unmade = new ArrayList<>();
    for (Node node : component) {
      if (node.kind != Node.Kind.OPAQUE && !built.containsKey(node)) {
        if (needsArguments(node)) {
          unmade.add(node);
        } else {
          built.put(node, node.kind == Node.Kind.STUB ? stubs.apply(node) : maker.allocate(node));
        }
      }
    }
    component.forEach(this::fill);
    if (!unmade.isEmpty()) {
      constructAll(unmade);
      component.forEach(this::fill);
    }
    // A key's hash or order may depend on a list, so sets and maps are filled last.
    for (boolean keyed : new boolean[] {false, true}) {
      for (Node node : component) {
        Object object = built.get(node);
        if (object != null && isKeyed(object) == keyed) {
          for (int i = 1; i < node.calls.size(); i++) {
            maker.call(object, node.calls.get(i), lives(node.calls.get(i).arguments));
          }
        }
      }
    }
  }

  private static boolean isKeyed(Object object) {
    return object instanceof Map || object instanceof Set || object instanceof PriorityQueue;
  }

  private boolean needsArguments(Node node) {
    if (node.kind == Node.Kind.MADE && node.calls.isEmpty()) {
      throw new Impossible("No call makes the " + node.type);
    }
    return !node.calls.isEmpty()
        || (node.kind == Node.Kind.OBJECT && Types.isRecord(maker.type(node.type)));
  }

  /** Constructs each node after its arguments, and if it can be, after their elements too. */
  private void constructAll(List<Node> nodes) {
    List<Node> waiting = nodes;
    boolean patient = true;
    while (!waiting.isEmpty()) {
      List<Node> still = new ArrayList<>();
      for (Node node : waiting) {
        if (isReady(node, patient)) {
          construct(node);
          patient = true;
        } else {
          still.add(node);
        }
      }
      if (still.size() == waiting.size()) {
        if (!patient) {
          throw new Impossible("A " + still.get(0).type + " is needed to construct itself");
        }
        patient = false;
      }
      waiting = still;
    }
  }

  private boolean isReady(Node node, boolean withElements) {
    for (Node argument : arguments(node)) {
      if (isPending(argument)) {
        return false;
      }
      if (withElements && argument.kind == Node.Kind.ARRAY && !finished.contains(argument)) {
        for (Node element : Nodes.children(argument)) {
          if (isPending(element)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private static List<Node> arguments(Node node) {
    List<Node> arguments = new ArrayList<>();
    Nodes.addNodes(
        node.calls.isEmpty() ? node.fields.values() : node.calls.get(0).arguments, arguments);
    return arguments;
  }

  private void construct(Node node) {
    for (Node argument : arguments(node)) {
      if (argument.kind == Node.Kind.ARRAY && !finished.contains(argument)) {
        fill(argument);
      }
    }
    built.put(
        node,
        node.calls.isEmpty()
            ? maker.record(node, availableFields(node))
            : maker.construct(node, lives(node.calls.get(0).arguments)));
  }

  /** Stores the fields and elements that exist so far. */
  private void fill(Node node) {
    Object object = built.get(node);
    if (object == null) {
      return;
    }
    if (node.kind == Node.Kind.OBJECT && !Types.isRecord(object.getClass())) {
      availableFields(node).forEach((key, value) -> Maker.set(object, key, value));
    } else if (node.kind == Node.Kind.ARRAY && object instanceof Object[]) {
      Object[] elements = (Object[]) node.elements();
      for (int i = 0; i < elements.length; i++) {
        if (!isPending(elements[i])) {
          Maker.store((Object[]) object, i, live(elements[i]));
        }
      }
    }
  }

  private Map<String, @Nullable Object> availableFields(Node node) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Map.Entry<String, @Nullable Object> field : node.fields.entrySet()) {
      Object value = field.getValue();
      if (!(value instanceof Node) || built.containsKey(value)) {
        fields.put(field.getKey(), live(value));
      }
    }
    return fields;
  }

  private boolean isPending(@Nullable Object value) {
    return value instanceof Node
        && ((Node) value).kind != Node.Kind.OPAQUE
        && !built.containsKey(value);
  }

  private @Nullable Object[] lives(List<@Nullable Object> values) {
    @Nullable Object[] objects = new Object[values.size()];
    for (int i = 0; i < objects.length; i++) {
      objects[i] = live(values.get(i));
    }
    return objects;
  }

  private @Nullable Object live(@Nullable Object value) {
    if (!(value instanceof Node)) {
      return value;
    }
    Node node = (Node) value;
    if (node.kind == Node.Kind.OPAQUE && !built.containsKey(node)) {
      throw new Impossible("A " + node.type + " cannot be rebuilt: " + node.detail());
    }
    return built.get(node);
  }
}
