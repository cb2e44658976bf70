package dev.holdfast.worker.trace;

/** How a JDK call tests one value against another. */
public enum Match {
  /** The two should be equal. */
  WHOLE,
  /** The first is a text that should hold the second, a text or a character's code. */
  PART,
  /** The first is a collection that should hold the second, or a map that has it as a key. */
  MEMBER,
  /** Both are a text whose hash code is asked for, as by a switch on it. */
  HASHED,
  /** The first is a text, and the second a regular expression. */
  TEXT_FITS,
  /** The first is a compiled regular expression, and the second a text. */
  PATTERN_FITS
}
