package dev.holdfast.check.run;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.checkworker.protocol.TestOutcome;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What came of running one test class.
 *
 * @param reached the probes of the methods that ran
 * @param loaded the classes that it looked for; empty if not all that it uses is known
 */
public record ClassResult(
    TestClass testClass, List<TestOutcome> tests, BitSet reached, Optional<Set<String>> loaded) {
  public List<TestOutcome> failures() {
    return tests.stream().filter(test -> test.failure != null).toList();
  }

  /** The result of one class in two test runs. */
  ClassResult merge(ClassResult other) {
    BitSet allReached = (BitSet) reached.clone();
    allReached.or(other.reached);
    Optional<Set<String>> allLoaded =
        loaded.flatMap(
            first ->
                other.loaded.map(
                    second -> Stream.concat(first.stream(), second.stream()).collect(toSet())));
    return new ClassResult(
        testClass,
        Stream.concat(tests.stream(), other.tests.stream()).toList(),
        allReached,
        allLoaded);
  }
}
