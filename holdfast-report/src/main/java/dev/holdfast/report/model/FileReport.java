package dev.holdfast.report.model;

import java.util.List;

/**
 * All that is known of one source file.
 *
 * @param path such as com/acme/Cart.java
 * @param source its lines, with secrets replaced; empty if it was not found
 */
public record FileReport(String path, List<String> source, List<Line> lines, List<Method> methods) {

  /**
   * A line with code on it.
   *
   * @param number negative for a whole method that has no line numbers
   * @param method an index into the file's methods
   * @param tests the first few of those that reach it
   * @param otherTests the first few that only {@code check --trace} saw reach it
   * @param caught how many of its mutants make a test fail
   * @param survivors its other mutants, in words
   */
  public record Line(
      int number,
      int method,
      LineState state,
      List<Test> tests,
      int testCount,
      List<Test> otherTests,
      int otherTestCount,
      List<String> walks,
      int caught,
      List<String> survivors) {}

  /**
   * @param id Class#method
   * @param catches how many of the line's mutants make it fail
   * @param failing whether it failed in the last check
   */
  public record Test(String id, int catches, boolean failing) {}

  /**
   * @param types for each parameter, those that real calls passed
   * @param calls real ones, in words
   */
  public record Method(
      String name,
      String signature,
      int line,
      List<String> types,
      List<String> calls,
      List<Place> callers,
      int callerCount,
      List<Dropped> dropped) {}

  /** A line of a source file; 0 if it is unknown. */
  public record Place(String label, String path, int line) {}
}
