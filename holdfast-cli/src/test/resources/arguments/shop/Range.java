package shop;

/** It has no accessor, equals or toString. */
public class Range {
  private final int first;
  private final int last;

  public Range(int first, int last) {
    this.first = first;
    this.last = last;
  }
}
