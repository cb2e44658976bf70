package dev.holdfast.agent.rules;

/** Which calls of a method are pinned when calls nest. */
public enum Nesting {
  /** Every call, recursive ones too. */
  ALL,
  /** The outermost call of each method. */
  ENTRY_ONLY,
  /** The outermost call, and nothing beneath it. */
  OUTER_ONLY
}
