package dev.holdfast.report.code;

import dev.holdfast.worker.mutate.Mutant;
import java.util.List;
import java.util.SortedSet;

/**
 * A class, as far as the report needs it.
 *
 * @param name its binary name
 * @param sourcePath such as com/acme/Cart.java
 */
public record ClassCode(String name, String sourcePath, List<Method> methods) {

  /**
   * A method with code. Without line numbers it has one line, which is negative and its own.
   *
   * @param id Class#method and its descriptor
   * @param parameterNames empty if the class file lacks them
   * @param isInitializer whether it runs only while a class is initialized
   */
  public record Method(
      String id,
      String name,
      String descriptor,
      List<String> parameterNames,
      boolean isInitializer,
      SortedSet<Integer> lines,
      long entry,
      List<Stretch> stretches,
      List<Mutant> mutants) {}
}
