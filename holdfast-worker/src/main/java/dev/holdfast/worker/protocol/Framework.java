package dev.holdfast.worker.protocol;

/** The test framework that generated tests are written for. */
public enum Framework {
  JUNIT4("org.junit.Assert"),
  JUNIT5("org.junit.jupiter.api.Assertions");

  /** The class that holds assertEquals and its kin. */
  public final String assertions;

  Framework(String assertions) {
    this.assertions = assertions;
  }
}
