package dev.holdfast.explore.diff;

import java.io.Serializable;

/** A part of a changed method that a compared run must execute. */
public final class CoverageGoal implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What a run must do at the goal's instruction. */
  public enum Kind {
    /** Enter the method. */
    ENTRY,
    /** Execute it, and then finish its basic block or throw the program's own exception. */
    STATEMENT,
    JUMP_TAKEN,
    JUMP_NOT_TAKEN
  }

  /** Unique among the goals of both builds. */
  public final int id;

  /** Class#method and its descriptor. */
  public final String method;

  public final Kind kind;

  /** Indexes count the method's instructions, without labels, frames and line numbers. */
  public final int instructionIndex;

  public final int blockEndIndex;

  /** 0 if the class has no line numbers. */
  public final int line;

  public CoverageGoal(
      int id, String method, Kind kind, int instructionIndex, int blockEndIndex, int line) {
    this.id = id;
    this.method = method;
    this.kind = kind;
    this.instructionIndex = instructionIndex;
    this.blockEndIndex = blockEndIndex;
    this.line = line;
  }
}
