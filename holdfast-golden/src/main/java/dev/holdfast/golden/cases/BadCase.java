package dev.holdfast.golden.cases;

/** A case's own files are wrong. That case fails; the others still run. */
public final class BadCase extends Exception {
  private static final long serialVersionUID = 1L;

  BadCase(String problem) {
    super(problem);
  }
}
