package dev.holdfast.agent.capture;

import dev.holdfast.agent.edge.Edge;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Types;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Where one capture's snapshots stop, and the collaborators that they have met there. */
final class Collaborators {
  private final ClassFacts classes;
  private final @Nullable Object receiver;
  private final IdentityHashMap<Object, Node> stubs = new IdentityHashMap<>(4);

  Collaborators(ClassFacts classes, @Nullable Object receiver) {
    this.classes = classes;
    this.receiver = receiver;
  }

  /** The node that stands for an object which is not to be copied, or else null. */
  @Nullable Node known(Object live) {
    ClassFacts.Facts facts = classes.get(live.getClass());
    String stubType = facts.stubTypeOf(live);
    String constant = stubType == null ? classes.constantName(live, facts) : null;
    if (constant != null) {
      return new Node(Node.Kind.CONSTANT, live.getClass().getName()).withDetail(constant);
    }
    if (live == receiver) {
      return null;
    }
    Node stub = stubOf(live);
    if (stub == null && stubType != null) {
      return add(live, stubType);
    }
    return facts.isLogger ? LoggerNodes.describe(live) : stub;
  }

  /**
   * Makes an answer a collaborator if it leads where its source does: a stream, or a library's view
   * of a collaborator. Calls from such a view to the collaborator have no probes.
   */
  void meetAnswer(Object answer, Node source) {
    Class<?> type = Edge.outletType(answer);
    if (type == null && isLibraryView(answer, source)) {
      type = Edge.stableType(answer.getClass());
    }
    if (type != null && !stubs.containsKey(answer)) {
      add(answer, type.getName());
    }
  }

  private boolean isLibraryView(Object answer, Node source) {
    Class<?> type = answer.getClass();
    if (Types.isJdk(type)
        || answer == receiver
        || isIncluded(answer)
        || !classes.mayBeStub(answer)) {
      return false;
    }
    for (Field field : Fields.of(type)) {
      Object held = field.getType().isPrimitive() ? null : Fields.get(field, answer);
      // A public class that holds another collaborator may be an entity with a lazy reference.
      if (held != null
          && (stubOf(held) == source
              || (!Modifier.isPublic(type.getModifiers())
                  && (stubOf(held) != null
                      || classes.get(held.getClass()).stubTypeOf(held) != null)))) {
        return true;
      }
    }
    return false;
  }

  /** For an object that no snapshot has seen, as the row that a callback is handed. */
  @Nullable Node meet(Object live) {
    String type = live == receiver ? null : classes.get(live.getClass()).stubTypeOf(live);
    return type == null ? null : add(live, type);
  }

  boolean isIncluded(Object live) {
    return classes.get(live.getClass()).isIncluded;
  }

  boolean isIncludedStub(Node stub) {
    return classes.includes(stub.type);
  }

  @Nullable Node stubOf(@Nullable Object live) {
    return stubs.isEmpty() ? null : stubs.get(live);
  }

  boolean isEmpty() {
    return stubs.isEmpty();
  }

  private Node add(Object live, String type) {
    Node stub = new Node(Node.Kind.STUB, type);
    stubs.put(live, stub);
    return stub;
  }
}
