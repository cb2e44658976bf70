package dev.holdfast.worker.verify;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Tests to run one after another on a fresh copy of the program. */
public final class Session implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Each is Class#method, with its parameter types in brackets. One may come twice. */
  public final List<String> tests;

  /** It is left out if it cannot start before this time, in epoch milliseconds. */
  public final long latestStart;

  /** Tests that run after the session's one test. If one fails, that test is to blame. */
  public final List<String> witnesses = new ArrayList<>();

  /**
   * Whether the tests after a denied one get another copy. The program may remember a denial and
   * take a fallback, where in the user's build it would reach the real thing.
   */
  public boolean renewsLoaderAfterDenial;

  public Session(List<String> tests, long latestStart) {
    this.tests = new ArrayList<>(tests);
    this.latestStart = latestStart;
  }
}
