package dev.holdfast.suite.report;

/** How one check, test or case ended. */
public enum Verdict {
  PASS("passed"),
  FAIL("failed"),
  /** Failed, as the expected-failure list said it would. */
  XFAIL("failed as expected"),
  /** Passed although it is on the expected-failure list. This fails the run. */
  XPASS("passed unexpectedly"),
  SKIP("skipped");

  private final String phrase;

  Verdict(String phrase) {
    this.phrase = phrase;
  }

  public static Verdict of(boolean held, boolean failureExpected) {
    if (failureExpected) {
      return held ? XPASS : XFAIL;
    }
    return held ? PASS : FAIL;
  }

  public boolean failsRun() {
    return this == FAIL || this == XPASS;
  }

  /** The words that follow a count, as in "3 failed as expected". */
  public String phrase() {
    return phrase;
  }
}
