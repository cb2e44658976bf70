package dev.holdfast.core;

/** The input is valid, but the command cannot examine it. Ends the command with status 4. */
public final class InconclusiveException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InconclusiveException(String problem, String remedy) {
    super(problem + System.lineSeparator() + remedy);
  }
}
