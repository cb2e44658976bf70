package dev.holdfast.runtime.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Splits a graph into its strongly connected components, by Tarjan's method without recursion. */
final class Components {
  private final Set<Node> excluded;
  private final Map<Node, Visit> visits = new HashMap<>();
  private final Deque<Visit> path = new ArrayDeque<>();

  /** Nodes that were left but have no component yet. */
  private final List<Visit> left = new ArrayList<>();

  private final List<List<Node>> components = new ArrayList<>();

  private Components(Set<Node> excluded) {
    this.excluded = excluded;
  }

  /** Each component follows those that it refers to; within one, the deepest node is first. */
  static List<List<Node>> of(Node root, Set<Node> excluded) {
    Components search = new Components(excluded);
    search.enter(root);
    while (!search.path.isEmpty()) {
      search.step(search.path.getFirst());
    }
    return search.components;
  }

  private void enter(Node node) {
    Visit visit = new Visit(node, visits.size(), left.size());
    visits.put(node, visit);
    path.push(visit);
  }

  private void step(Visit visit) {
    if (!visit.children.hasNext()) {
      leave(visit);
      return;
    }
    Node child = visit.children.next();
    Visit earlier = visits.get(child);
    if (earlier == null && !excluded.contains(child)) {
      enter(child);
    } else if (earlier != null && !earlier.placed) {
      visit.lowest = Math.min(visit.lowest, earlier.index);
    }
  }

  private void leave(Visit visit) {
    path.pop();
    left.add(visit);
    if (visit.lowest < visit.index) {
      path.getFirst().lowest = Math.min(path.getFirst().lowest, visit.lowest);
      return;
    }
    List<Visit> members = left.subList(visit.leftBefore, left.size());
    List<Node> component = new ArrayList<>(members.size());
    for (Visit member : members) {
      member.placed = true;
      component.add(member.node);
    }
    members.clear();
    components.add(component);
  }

  private static final class Visit {
    final Node node;
    final Iterator<Node> children;
    final int index;
    final int leftBefore;
    int lowest;
    boolean placed;

    Visit(Node node, int index, int leftBefore) {
      this.node = node;
      this.children = Nodes.children(node).iterator();
      this.index = index;
      this.leftBefore = leftBefore;
      this.lowest = index;
    }
  }
}
