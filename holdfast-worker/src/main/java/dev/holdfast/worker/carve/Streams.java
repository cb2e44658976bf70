package dev.holdfast.worker.carve;

import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.worker.source.Literals;
import java.io.InputStream;
import java.io.Reader;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts the copy of an input stream down to what a call took from it, not the rest of the file. */
final class Streams {
  /** Code may ask whether more is to come without taking it. */
  private static final int LOOK_AHEAD = 8;

  /** Streams inside others. Their live objects may be mere copies, which no call reads from. */
  private final Set<Node> wrapped = new HashSet<>();

  /** Call it on outer streams first. */
  void trim(Node before, Object live, int limit) {
    boolean isStream = live instanceof InputStream || live instanceof Reader;
    List<@Nullable Object> source = isStream && !wrapped.contains(before) ? source(before) : null;
    List<@Nullable Object> left =
        source == null ? null : source(new Snapshot(each -> null, limit).take(live));
    if (source == null || left == null) {
      return;
    }
    Object content = content(source);
    int kept = Literals.sizeOf(content) - Literals.sizeOf(content(left)) + LOOK_AHEAD;
    if (kept < LOOK_AHEAD || kept >= Literals.sizeOf(content)) {
      return;
    }
    if (content instanceof String) {
      source.set(0, ((String) content).substring(0, kept));
    } else if (content instanceof byte[]) {
      source.set(
          0, new Node(Node.Kind.ARRAY, "[B").withElements(Arrays.copyOf((byte[]) content, kept)));
    }
  }

  /** The arguments of the innermost constructor, if that takes just the text or bytes to give. */
  private @Nullable List<@Nullable Object> source(@Nullable Object value) {
    if (!(value instanceof Node)
        || ((Node) value).kind != Node.Kind.MADE
        || ((Node) value).calls.size() != 1) {
      return null;
    }
    wrapped.add((Node) value);
    List<@Nullable Object> arguments = ((Node) value).calls.get(0).arguments;
    Object first = arguments.isEmpty() ? null : arguments.get(0);
    boolean isContent =
        first instanceof String
            || (first instanceof Node && ((Node) first).kind == Node.Kind.ARRAY);
    return !isContent ? source(first) : arguments.size() == 1 ? arguments : null;
  }

  private static @Nullable Object content(List<@Nullable Object> source) {
    return source.get(0) instanceof Node ? ((Node) source.get(0)).elements() : source.get(0);
  }
}
