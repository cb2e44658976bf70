package dev.holdfast.runtime.state;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies live objects into {@link Node}s without running any of the program's code. An object is
 * read once: taking it again gives the same node. Not thread-safe.
 */
public final class Snapshot {
  private static final int BYTES_PER_UNIT = 8;

  private final Boundary boundary;
  private final IdentityHashMap<Object, Taken> byLive = new IdentityHashMap<>();
  private final Map<Node, Taken> byNode = new LinkedHashMap<>();
  private final Deque<Taken> pending = new ArrayDeque<>();
  private int room;
  private boolean truncated;
  private boolean deep;

  /** The limit counts objects, fields and elements, and each 8 bytes of text or primitives. */
  public Snapshot(Boundary boundary, int limit) {
    this.boundary = boundary;
    this.room = limit;
  }

  /** The value for everything that {@code live} leads to. */
  public @Nullable Object take(@Nullable Object live) {
    return take(live, true);
  }

  /**
   * Like {@link #take}, but OBJECT nodes get no fields until {@link #takeField} asks. Records get
   * theirs at once, because only their constructor can make them. So do the fields of a JDK
   * superclass, whose use nobody reports.
   */
  public @Nullable Object takeShallow(@Nullable Object live) {
    return take(live, false);
  }

  /** Takes one field shallowly, if its owner has an OBJECT node that lacks it. */
  public void takeField(Object liveOwner, Field field) {
    Taken owner = byLive.get(liveOwner);
    if (owner == null || owner.layout == null) {
      return;
    }
    String key = owner.layout.key(field);
    if (owner.node.fields.containsKey(key)) {
      return;
    }
    Field own = owner.layout.byKey.get(key);
    if (own != null && own.getDeclaringClass() == field.getDeclaringClass()) {
      spend(1);
      owner.node.fields.put(key, takeShallow(Fields.get(own, liveOwner)));
    }
  }

  public @Nullable Node nodeOf(Object live) {
    Taken taken = byLive.get(live);
    return taken == null ? null : taken.node;
  }

  /** The object behind a node. The arguments of a MADE node's calls may be copies. */
  public Object liveOf(Node node) {
    return Objects.requireNonNull(byNode.get(node), "The node is not of this snapshot").live;
  }

  /** A live view of the nodes, in the order that they were found. */
  public Collection<Node> nodes() {
    return Collections.unmodifiableSet(byNode.keySet());
  }

  /** Whether the limit was passed, so that some nodes are OPAQUE for that reason alone. */
  public boolean isTruncated() {
    return truncated;
  }

  private @Nullable Object take(@Nullable Object live, boolean deeply) {
    deep = deeply;
    Object value = valueOf(live);
    for (Taken next = pending.poll(); next != null; next = pending.poll()) {
      fill(next);
    }
    return value;
  }

  private @Nullable Object valueOf(@Nullable Object live) {
    if (live == null) {
      return null;
    }
    if (Types.isLiteral(live)) {
      boolean fits = !(live instanceof String) || spend(((String) live).length() / BYTES_PER_UNIT);
      return fits ? live : remember(opaque(live, Unreadable.TOO_BIG)).node;
    }
    Taken taken = byLive.get(live);
    if (taken != null) {
      deepen(taken);
      return taken.node;
    }
    Node known = boundary.known(live);
    return remember(known == null ? describe(live) : new Taken(live, known)).node;
  }

  private Taken remember(Taken taken) {
    byLive.put(taken.live, taken);
    byNode.put(taken.node, taken);
    return taken;
  }

  private void deepen(@Nullable Taken taken) {
    if (deep && taken != null && taken.shallow) {
      taken.shallow = false;
      taken.revisited = true;
      spend(taken.layout == null ? 0 : taken.layout.instanceFields.size());
      pending.add(taken);
    }
  }

  private Taken describe(Object live) {
    try {
      Node shared = sharedNode(live);
      if (shared != null) {
        return new Taken(live, shared);
      }
      charge(1);
      Taken taken = live.getClass().isArray() ? array(live) : instance(live);
      taken.shallow = !deep;
      pending.add(taken);
      return taken;
    } catch (Unreadable e) {
      String reason = String.valueOf(e.getMessage());
      if (reason.equals(Unreadable.TOO_BIG)) {
        spend(Long.MAX_VALUE);
      }
      return opaque(live, reason);
    } catch (RuntimeException | LinkageError e) {
      return opaque(live, "reading it failed with " + e.getClass().getName());
    }
  }

  private static @Nullable Node sharedNode(Object live) {
    if (live instanceof Class) {
      return new Node(Node.Kind.CLASS, "java.lang.Class").withDetail(((Class<?>) live).getName());
    }
    if (live instanceof Enum && live != Comparator.naturalOrder()) {
      String type = ((Enum<?>) live).getDeclaringClass().getName();
      return new Node(Node.Kind.CONSTANT, type).withDetail(type + "#" + ((Enum<?>) live).name());
    }
    String name = live.getClass().isArray() ? null : Constants.nameOf(live);
    return name == null
        ? null
        : new Node(Node.Kind.CONSTANT, live.getClass().getName()).withDetail(name);
  }

  private Taken array(Object live) {
    int length = Array.getLength(live);
    Class<?> component = live.getClass().getComponentType();
    charge((long) length * bytesOf(component) / BYTES_PER_UNIT);
    Object copy =
        component.isPrimitive() ? Array.newInstance(component, length) : new Object[length];
    System.arraycopy(live, 0, copy, 0, length);
    return new Taken(live, new Node(Node.Kind.ARRAY, live.getClass().getName()).withElements(copy));
  }

  private static int bytesOf(Class<?> type) {
    if (type == byte.class || type == boolean.class) {
      return 1;
    } else if (type == char.class || type == short.class) {
      return 2;
    }
    return type == int.class || type == float.class ? 4 : 8;
  }

  private Taken instance(Object live) {
    Class<?> type = live.getClass();
    Recipe recipe = Recipes.of(live, room);
    boolean jdk = Types.isJdk(type);
    Taken taken =
        new Taken(live, new Node(jdk ? Node.Kind.MADE : Node.Kind.OBJECT, type.getName()));
    if (recipe != null) {
      for (Call call : recipe.calls) {
        charge(call.arguments.size());
      }
      taken.node.calls.addAll(recipe.calls);
    }
    if (!jdk) {
      Fields.Layout layout = Fields.layout(type);
      if (layout.problem != null) {
        throw new Unreadable(layout.problem);
      }
      charge(deep ? layout.instanceFields.size() : 0);
      taken.layout = layout;
    }
    return taken;
  }

  /** Replaces the live objects that a new node holds by their values, and adds its fields. */
  private void fill(Taken taken) {
    Node node = taken.node;
    if (taken.revisited) {
      for (Node child : Nodes.children(node)) {
        deepen(byNode.get(child));
      }
    } else if (node.kind != Node.Kind.ARRAY) {
      for (Call call : node.calls) {
        replaceByValues(call.arguments);
      }
    } else if (node.elements() instanceof Object[]) {
      replaceByValues(Arrays.<@Nullable Object>asList((Object[]) node.elements()));
    }
    if (taken.layout != null) {
      boolean whole = deep || Types.isRecord(taken.live.getClass());
      for (Field field : taken.layout.instanceFields) {
        String key = taken.layout.key(field);
        if ((whole || Types.isJdk(field.getDeclaringClass())) && !node.fields.containsKey(key)) {
          node.fields.put(key, valueOf(Fields.get(field, taken.live)));
        }
      }
    }
  }

  private void replaceByValues(List<@Nullable Object> objects) {
    for (int i = 0; i < objects.size(); i++) {
      objects.set(i, valueOf(objects.get(i)));
    }
  }

  private void charge(long units) {
    if (!spend(units)) {
      throw new Unreadable(Unreadable.TOO_BIG);
    }
  }

  private boolean spend(long units) {
    boolean fits = units <= room;
    room = fits ? room - (int) units : 0;
    truncated |= !fits;
    return fits;
  }

  private static Taken opaque(Object live, String reason) {
    String type = Recipes.stableName(live.getClass());
    return new Taken(live, new Node(Node.Kind.OPAQUE, type).withDetail(reason));
  }

  /** A live object, its node, and how far the node is filled. */
  private static final class Taken {
    final Object live;
    final Node node;
    Fields.@Nullable Layout layout;
    boolean shallow;
    boolean revisited;

    Taken(Object live, Node node) {
      this.live = live;
      this.node = node;
    }
  }
}
