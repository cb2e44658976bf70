package dev.holdfast.agent.recording;

/** What the agent has counted so far. */
public final class Counts {
  public long captures;

  /** Calls that reached something new, but whose inputs were over the size limit. */
  public long tooLarge;

  /** Calls whose state another thread changed while they ran. */
  public long races;

  public long secretsReplaced;

  /** Faults of the agent's own, none of which reached the program. */
  public long faults;

  void writeTo(Payload.Writer out) {
    out.number(captures).number(tooLarge).number(races).number(secretsReplaced).number(faults);
  }

  static Counts readFrom(Payload.Reader in) {
    Counts counts = new Counts();
    counts.captures = in.number();
    counts.tooLarge = in.number();
    counts.races = in.number();
    counts.secretsReplaced = in.number();
    counts.faults = in.number();
    return counts;
  }
}
