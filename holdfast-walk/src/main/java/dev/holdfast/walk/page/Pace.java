package dev.holdfast.walk.page;

/** How carefully steps are taken. */
public enum Pace {
  /** As fast as the page allows. An element that is gone is replaced by its like. */
  BRISK(2000),
  /** The same, with little patience, for shrinking a hang. */
  IMPATIENT(400),
  /**
   * As a person would see it: the browser draws after each step, and only the named element will
   * do.
   */
  FAITHFUL(4000);

  /** How long the page may be deaf before it counts as hung. */
  final int hangMillis;

  Pace(int hangMillis) {
    this.hangMillis = hangMillis;
  }
}
