package dev.holdfast.core.pipeline;

import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.project.TestLibrary;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The tests that one destination got.
 *
 * @param needed the libraries that they use
 */
record Delivery(Destination destination, int tests, int files, Set<TestLibrary> needed) {
  static Delivery of(Destination destination, List<TestSource> sources) {
    Set<TestLibrary> needed = EnumSet.noneOf(TestLibrary.class);
    sources.forEach(
        source -> needed.addAll(TestLibrary.neededBy(source.text(), destination.framework())));
    int tests = sources.stream().mapToInt(source -> source.tests().size()).sum();
    return new Delivery(destination, tests, sources.size(), needed);
  }

  List<TestLibrary> missing() {
    return destination.missing(needed);
  }
}
