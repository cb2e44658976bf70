package dev.holdfast.report.model;

/** What the facts say of a line of code, from the safest to change to the least known. */
public enum LineState {
  PINNED("Pinned", "Every small fault (mutant) that was put into this line makes a test fail."),
  PARTLY(
      "Partly pinned",
      "Some faults in this line make a test fail, but none is known to notice the others."),
  TESTED(
      "Tested",
      "A test with assertions runs this line. It has no mutant, or none is known to have been tried."),
  UNASSERTED(
      "Reached, not asserted", "Tests run this line, but none is known to notice a fault in it."),
  RECORDED("Ran, no test", "The recorded program or a walk ran this line, but no test does."),
  UNREACHED(
      "Unreached",
      "No test, walk or recorded run is known to reach this line. Your own tests count after `holdfast check --trace`."),
  STALE(
      "Stale",
      "The class has changed since its tests were made. Build it, then generate or explore again."),
  UNTRACED(
      "Not traced",
      "No test is known to run this line, and Holdfast cannot tell whether anything did: it is in a static initializer or a catch block, or follows a call that may have thrown.");

  public final String label;
  public final String meaning;

  LineState(String label, String meaning) {
    this.label = label;
    this.meaning = meaning;
  }
}
