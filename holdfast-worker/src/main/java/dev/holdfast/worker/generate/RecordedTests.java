package dev.holdfast.worker.generate;

import dev.holdfast.worker.mutate.Mutant;
import dev.holdfast.worker.scenario.Scenario;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the tests of one class's recorded calls do, leaving out those that name anything private.
 */
public final class RecordedTests {
  public final List<Scenario> scenarios = new ArrayList<>();

  /** Class#method of the calls under test. */
  public final Set<String> called = new HashSet<>();

  public final BitSet slots = new BitSet();
  public final Set<Mutant> exposed = new HashSet<>();
}
