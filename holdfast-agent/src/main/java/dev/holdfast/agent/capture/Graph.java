package dev.holdfast.agent.capture;

import dev.holdfast.runtime.state.Boundary;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One part of a capture's values, with a size limit of its own. It reuses earlier parts' nodes. */
final class Graph implements Boundary {
  private final Collaborators collaborators;
  private final @Nullable Graph earlier;
  private final Snapshot snapshot;
  private final List<PersistentCollection> unloaded = new ArrayList<>();

  Graph(Collaborators collaborators, @Nullable Graph earlier, int limit) {
    this.collaborators = collaborators;
    this.earlier = earlier;
    snapshot = new Snapshot(this, limit);
  }

  @Override
  public @Nullable Node known(Object live) {
    Node shared = earlier == null ? null : earlier.nodeOf(live);
    if (shared != null) {
      return shared;
    }
    PersistentCollection persistent = PersistentCollection.of(live);
    if (persistent == null) {
      return collaborators.known(live);
    }
    unloaded.add(persistent);
    return persistent.node;
  }

  @Nullable Object take(@Nullable Object live) {
    Object value = snapshot.take(live);
    takeLoadedCollections();
    return value;
  }

  /** A lazy collection has content only once the program has asked for it. */
  void takeLoadedCollections() {
    for (int i = 0; i < unloaded.size(); i++) {
      if (unloaded.get(i).fill(snapshot)) {
        unloaded.remove(i--);
      }
    }
  }

  @Nullable Node nodeOf(Object live) {
    Node own = snapshot.nodeOf(live);
    return own != null || earlier == null ? own : earlier.nodeOf(live);
  }

  int size() {
    return snapshot.nodes().size();
  }

  boolean isTruncated() {
    return snapshot.isTruncated();
  }
}
