package dev.holdfast.agent.recording;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call that the code under test made on a collaborator, and the answer that it got. */
public final class Interaction {
  public final Node collaborator;
  public final Call call;
  public final Outcome outcome;
  public final List<Fill> fills = new ArrayList<>();

  /** What the callback asked of collaborators follows this interaction. */
  public @Nullable Callback callback;

  public Interaction(Node collaborator, Call call, Outcome outcome) {
    this.collaborator = collaborator;
    this.call = call;
    this.outcome = outcome;
  }

  public Interaction withOutcome(Outcome other) {
    Interaction copy = new Interaction(collaborator, call, other);
    copy.fills.addAll(fills);
    copy.callback = callback;
    return copy;
  }
}
