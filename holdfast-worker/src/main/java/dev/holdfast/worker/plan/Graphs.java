package dev.holdfast.worker.plan;

import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Nodes;
import dev.holdfast.runtime.state.StateText;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Questions about all that a value leads to. */
final class Graphs {
  private Graphs() {}

  /** Only arrays and JDK objects, so that storing it names nothing of the program's. */
  static boolean isPlainData(Node node) {
    return Nodes.reachable(Collections.singleton(node)).stream()
        .allMatch(each -> each.kind == Node.Kind.ARRAY || each.kind == Node.Kind.MADE);
  }

  /** Whether two values would be built alike. Each stub is one of a kind. */
  static boolean areAlike(@Nullable Object one, @Nullable Object other) {
    if (!(one instanceof Node) || !(other instanceof Node) || one == other) {
      return Objects.equals(one, other);
    }
    return count(Arrays.asList(one, other), Node.Kind.STUB) == 0 && text(one).equals(text(other));
  }

  private static String text(Object value) {
    return StateText.write(Collections.singletonMap("value", value));
  }

  static long count(Collection<@Nullable Object> values, Node.Kind kind) {
    return Nodes.reachable(values).stream().filter(each -> each.kind == kind).count();
  }
}
