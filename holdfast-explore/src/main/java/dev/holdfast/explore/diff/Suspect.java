package dev.holdfast.explore.diff;

import dev.holdfast.explore.build.PortableStep;
import dev.holdfast.worker.protocol.Message;
import java.util.ArrayList;
import java.util.List;

/** A Scenario that behaved differently in the two builds. It has yet to be confirmed. */
public final class Suspect implements Message {
  private static final long serialVersionUID = 1L;

  /** Class#method of the call that shows it. */
  public final String method;

  public final List<PortableStep> steps;

  /** The key of the fact that differs. It never needs an accessor: those are steps by now. */
  public final String fact;

  /** The steps as Java, with their type names marked. The last is what to look at. */
  public final List<String> statements;

  public Suspect(String method, List<PortableStep> steps, String fact, List<String> statements) {
    this.method = method;
    this.steps = new ArrayList<>(steps);
    this.fact = fact;
    this.statements = new ArrayList<>(statements);
  }

  public int size() {
    return statements.stream().mapToInt(text -> 20 + text.length()).sum();
  }
}
