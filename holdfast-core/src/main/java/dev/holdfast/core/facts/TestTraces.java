package dev.holdfast.core.facts;

import java.util.List;

/**
 * The lines that each test ran in the last {@code check --trace}.
 *
 * @param time when the sources were read, in epoch milliseconds
 * @param classPath the folders that the traced classes were compiled into
 * @param classNames binary names
 */
public record TestTraces(
    long time, List<String> classPath, List<String> classNames, List<Test> tests) {
  /**
   * @param id Class#method, or a test class for what its set-up ran
   * @param places as {@link #place} gives them
   */
  public record Test(String id, boolean failed, Ids places) {}

  /** A line of the class at this index of the names. A class file has 16 bits for a line. */
  public static long place(int classIndex, int line) {
    return (long) classIndex << 16 | line;
  }
}
