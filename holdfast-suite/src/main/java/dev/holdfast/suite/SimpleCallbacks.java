package dev.holdfast.suite;

import dev.holdfast.suite.report.ConsoleReporter;
import dev.holdfast.suite.report.Summary;
import java.io.IOException;
import java.util.OptionalInt;

/** The simple runner's callbacks, for use in other runners. They print, and never throw. */
public final class SimpleCallbacks {
  private SimpleCallbacks() {}

  /** Prints nothing: a check is worth a line only once it has failed. */
  public static void testBegin(Runner runner) {}

  public static void testEnd(Runner runner) {
    if (runner.kind().isPresent()) {
      try {
        new ConsoleReporter(System.out, false, false).result(runner.result());
      } catch (IOException e) {
        throw new AssertionError("A PrintStream throws no IOException", e);
      }
    }
  }

  /** Prints nothing: each failure names its groups. */
  public static void groupBegin(Runner runner, String name, OptionalInt count) {}

  /** Prints nothing. */
  public static void groupEnd(Runner runner) {}

  /** Prints nothing: the summary counts skips. */
  public static void groupSkipped(Runner runner, String name) {}

  public static void badCount(Runner runner, int actual, int declared) {
    System.out.println("PROBLEM " + Group.badCount(runner, actual, declared));
  }

  public static void badEndName(Runner runner, String openingName, String closingName) {
    System.out.println("PROBLEM " + Group.badName(openingName, closingName));
  }

  public static void finish(Runner runner) {
    System.out.println(Summary.describe(runner::count, runner.problems().size()));
  }
}
