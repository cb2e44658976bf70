package dev.holdfast.golden;

import dev.holdfast.core.BadInput;
import dev.holdfast.suite.report.Result;
import java.io.BufferedReader;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Set;

/** Decides whether what a case did becomes what it must do. */
@FunctionalInterface
public interface Approval {
  /** Asked in the order of the cases, from one thread, for each that would change a file. */
  boolean approves(Result result);

  static Approval all() {
    refuseInCi();
    return result -> true;
  }

  /** Shows each failure and asks. */
  static Approval byReview(BufferedReader answers, PrintStream questions, boolean colour) {
    refuseInCi();
    return new Review(answers, questions, colour);
  }

  private static void refuseInCi() {
    if (!Set.of("", "false", "0")
        .contains(System.getenv().getOrDefault("CI", "").toLowerCase(Locale.ROOT))) {
      throw new BadInput(
          "Expected files are not changed while CI is set, because then no test could fail.",
          "Update them on your own machine and commit them.");
    }
  }
}
