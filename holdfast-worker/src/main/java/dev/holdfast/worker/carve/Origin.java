package dev.holdfast.worker.carve;

import dev.holdfast.runtime.state.Node;
import dev.holdfast.worker.trace.MethodSite;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** How an object came to be as it was at some moment: a recipe that a test could follow. */
public abstract class Origin {
  /** Roughly the statements that it takes, with a penalty for each doubtful one. */
  public final int cost;

  private Origin(int cost) {
    this.cost = cost;
  }

  /** A finished call. */
  public static final class Event {
    public final MethodSite method;
    public final long start;

    /** The receiver, if there is one, and the arguments: plain values, origins, or null. */
    public final @Nullable Object[] inputs;

    Event(MethodSite method, long start, @Nullable Object[] inputs) {
      this.method = method;
      this.start = start;
      this.inputs = inputs;
    }
  }

  /** The object was returned by a call, or was an input that the call changed. */
  public static final class ByCall extends Origin {
    public static final int RESULT = -1;

    public final Event event;

    /** The position among the inputs, or {@link #RESULT}. */
    public final int position;

    ByCall(Event event, int position, int cost) {
      super(cost);
      this.event = event;
      this.position = position;
    }
  }

  /** A constant, array or JDK object, to be written out as it was. */
  public static final class Copy extends Origin {
    /** The same for all copies of one object. */
    public final Object identity;

    /** The origins of the program's objects inside it. */
    public final IdentityHashMap<Node, Origin> parts = new IdentityHashMap<>(0);

    /** Null until the copy has been taken, and for one that was too large. */
    public @Nullable Object value;

    /** Kept until just before it changes, because most copies are never needed. */
    @Nullable Object live;

    Copy(Object identity, Object live) {
      super(1);
      this.identity = identity;
      this.live = live;
    }
  }
}
