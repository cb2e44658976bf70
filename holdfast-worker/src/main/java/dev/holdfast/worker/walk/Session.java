package dev.holdfast.worker.walk;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One run of a console program: the seed of its random numbers, and the lines typed to it. */
public final class Session implements Serializable {
  private static final long serialVersionUID = 1L;

  public final long seed;
  public final List<String> lines;

  public Session(long seed, List<String> lines) {
    this.seed = seed;
    this.lines = Collections.unmodifiableList(new ArrayList<>(lines));
  }

  /** The first lines of this session, then another. */
  Session branching(int kept, String line) {
    List<String> others = new ArrayList<>(lines.subList(0, kept));
    others.add(line);
    return new Session(seed, others);
  }
}
