package dev.holdfast.cli;

/** The exit statuses that every command shares. */
final class ExitStatus {
  static final int FINE = 0;
  static final int FINDING = 1;
  static final int BAD_INPUT = 2;
  static final int OWN_FAULT = 3;

  /** No regression was found, but something could not be compiled, run, reached or compared. */
  static final int INCONCLUSIVE = 4;

  private ExitStatus() {}
}
