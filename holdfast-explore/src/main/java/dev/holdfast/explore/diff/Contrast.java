package dev.holdfast.explore.diff;

/** The texts of one observation in two runs that disagree on it. */
public final class Contrast {
  public final String ours;
  public final String theirs;

  Contrast(String ours, String theirs) {
    this.ours = ours;
    this.theirs = theirs;
  }
}
