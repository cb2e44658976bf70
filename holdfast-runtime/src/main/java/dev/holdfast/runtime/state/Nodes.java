package dev.holdfast.runtime.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Walks graphs of {@link Node}s. */
public final class Nodes {
  private Nodes() {}

  /** The nodes that this one holds directly, in order and with repeats. */
  public static List<Node> children(Node node) {
    List<Node> children = new ArrayList<>();
    for (Call call : node.calls) {
      addNodes(call.arguments, children);
    }
    addNodes(node.fields.values(), children);
    if (node.kind == Node.Kind.ARRAY && node.elements() instanceof Object[]) {
      addNodes(Arrays.asList((Object[]) node.elements()), children);
    }
    return children;
  }

  /** Every node that these values lead to, once each, nearest first. */
  public static List<Node> reachable(Collection<? extends @Nullable Object> values) {
    List<Node> found = new ArrayList<>();
    Set<Node> seen = new HashSet<>();
    addNew(values, seen, found);
    for (int i = 0; i < found.size(); i++) {
      addNew(children(found.get(i)), seen, found);
    }
    return found;
  }

  /** Changes every text that the value is or leads to. A graph is changed in place. */
  public static @Nullable Object withTexts(@Nullable Object value, UnaryOperator<String> change) {
    UnaryOperator<@Nullable Object> ofText =
        each -> each instanceof String ? change.apply((String) each) : each;
    for (Node node : reachable(Collections.singleton(value))) {
      node.fields.replaceAll((key, each) -> ofText.apply(each));
      node.calls.forEach(call -> call.arguments.replaceAll(ofText));
      if (node.kind == Node.Kind.ARRAY && node.elements() instanceof Object[]) {
        Arrays.<@Nullable Object>asList((Object[]) node.elements()).replaceAll(ofText);
      }
    }
    return ofText.apply(value);
  }

  private static void addNew(
      Collection<? extends @Nullable Object> values, Set<Node> seen, List<Node> found) {
    for (Object value : values) {
      if (value instanceof Node && seen.add((Node) value)) {
        found.add((Node) value);
      }
    }
  }

  static void addNodes(Collection<? extends @Nullable Object> values, List<Node> nodes) {
    for (Object value : values) {
      if (value instanceof Node) {
        nodes.add((Node) value);
      }
    }
  }
}
