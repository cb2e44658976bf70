package dev.holdfast.worker.carve;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.worker.source.Types;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Stands in for streams to files, with ones in memory that hold nothing back from a test. */
public final class Sinks {
  private static final int LIMIT = 10_000;

  private Sinks() {}

  public static boolean isInMemory(Node node) {
    return node.type.equals(ByteArrayOutputStream.class.getName())
        || node.type.equals(StringWriter.class.getName());
  }

  static @Nullable Node inPlaceOf(Object live) {
    if (!(live instanceof OutputStream || live instanceof Writer)
        || !Types.isJdk(live.getClass())) {
      return null;
    } else if (live instanceof FileOutputStream
        || (live instanceof OutputStream && live.getClass().getName().contains(".nio."))
        || (live instanceof BufferedOutputStream && leadsOutside(live))) {
      return empty(ByteArrayOutputStream.class);
    } else if (live instanceof OutputStreamWriter && leadsOutside(live)) {
      return empty(StringWriter.class);
    } else if (live instanceof BufferedWriter && leadsOutside(live)) {
      Node writer = new Node(Node.Kind.MADE, BufferedWriter.class.getName());
      writer.calls.add(
          new Call(
              writer.type,
              "<init>",
              Arrays.asList(Writer.class.getName(), "int"),
              Arrays.<@Nullable Object>asList(empty(StringWriter.class), 1)));
      return writer;
    }
    return null;
  }

  private static boolean leadsOutside(Object wrapper) {
    Snapshot snapshot = new Snapshot(each -> null, LIMIT);
    snapshot.takeShallow(wrapper);
    return snapshot.nodes().stream().anyMatch(node -> node.kind == Node.Kind.OPAQUE);
  }

  private static Node empty(Class<?> type) {
    Node node = new Node(Node.Kind.MADE, type.getName());
    node.calls.add(new Call(node.type, "<init>", new ArrayList<>(), new ArrayList<>()));
    return node;
  }
}
