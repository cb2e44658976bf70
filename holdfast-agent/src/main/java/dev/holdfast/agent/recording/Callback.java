package dev.holdfast.agent.recording;

import dev.holdfast.runtime.state.Node;
import java.util.List;

/** A collaborator called one of its arguments back, as a JDBC template calls a row mapper. */
public final class Callback {
  public final int argument;
  public final int times;

  /** The collaborators that the callback was handed, such as the row. */
  public final List<Node> handed;

  public Callback(int argument, int times, List<Node> handed) {
    this.argument = argument;
    this.times = times;
    this.handed = handed;
  }
}
