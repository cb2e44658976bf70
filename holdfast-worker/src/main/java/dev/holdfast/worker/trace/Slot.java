package dev.holdfast.worker.trace;

/** A place in included code that a run can reach. */
public final class Slot {
  /** What reaching it means. */
  public enum Kind {
    /** The start of a method. */
    ENTRY,
    /** One way out of a condition or a switch. */
    BRANCH,
    /** An ordering comparison of two equal operands: only this tells {@code <} from {@code <=}. */
    BOUNDARY
  }

  public final Kind kind;
  public final MethodSite method;

  /** The same in every worker, unlike the slot's number. */
  public final long stableId;

  /** How many slots of the same condition or switch are numbered just before this one. */
  public final int rank;

  /** In its source file; 0 if the class does not say. */
  public final int line;

  Slot(Kind kind, MethodSite method, int place, int rank, int line) {
    this.line = line;
    this.rank = rank;
    this.kind = kind;
    this.method = method;
    this.stableId = stableId(method.toString()) + place;
  }

  /** A 64-bit FNV-1a hash. */
  public static long stableId(String text) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }
}
