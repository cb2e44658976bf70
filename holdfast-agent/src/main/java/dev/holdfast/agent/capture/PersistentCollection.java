package dev.holdfast.agent.capture;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entity's collection as Hibernate wraps it, described as the plain one that it stands for. */
final class PersistentCollection {
  /** The wrapper, its field for the content, the plain class, and that one's copy constructor. */
  private static final String[][] KINDS = {
    {".PersistentBag", "bag", "java.util.ArrayList", "java.util.Collection"},
    {".PersistentBag", "collection", "java.util.ArrayList", "java.util.Collection"},
    {".PersistentList", "list", "java.util.ArrayList", "java.util.Collection"},
    {".PersistentSet", "set", "java.util.LinkedHashSet", "java.util.Collection"},
    {".PersistentSortedSet", "set", "java.util.TreeSet", "java.util.SortedSet"},
    {".PersistentMap", "map", "java.util.LinkedHashMap", "java.util.Map"},
    {".PersistentSortedMap", "map", "java.util.TreeMap", "java.util.SortedMap"},
  };

  final Node node;
  private final Object live;
  private final Field content;
  private final String parameterType;

  private PersistentCollection(Object live, Field content, String plain, String parameterType) {
    this.live = live;
    this.content = content;
    this.parameterType = parameterType;
    node = new Node(Node.Kind.MADE, plain);
    node.calls.add(
        new Call(plain, "<init>", new ArrayList<String>(), new ArrayList<@Nullable Object>()));
  }

  /** Null for any other object. */
  static @Nullable PersistentCollection of(Object live) {
    String name = live.getClass().getName();
    if (name.startsWith("org.hibernate.collection.")) {
      for (String[] kind : KINDS) {
        Field content = name.endsWith(kind[0]) ? Fields.find(live.getClass(), kind[1]) : null;
        if (content != null) {
          return new PersistentCollection(live, content, kind[2], kind[3]);
        }
      }
    }
    return null;
  }

  /** Returns false, and leaves the node empty, while the content has not been loaded. */
  boolean fill(Snapshot snapshot) {
    Object loaded = Fields.get(content, live);
    if (loaded != null) {
      List<@Nullable Object> arguments = new ArrayList<>();
      arguments.add(snapshot.take(loaded));
      node.calls.set(
          0, new Call(node.type, "<init>", Collections.singletonList(parameterType), arguments));
    }
    return loaded != null;
  }
}
