package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Scenario and what a test asserts about it. */
public final class TestCase {
  public final Scenario scenario;

  /** The exact class of the exception that the act throws, if it throws. */
  public final @Nullable Class<?> thrown;

  public final List<Check> checks;

  /** The checks show no result and no change, only that things stay as they were. */
  public final boolean showsNoChange;

  public TestCase(
      Scenario scenario, @Nullable Class<?> thrown, List<Check> checks, boolean showsNoChange) {
    this.scenario = scenario;
    this.thrown = thrown;
    this.checks = checks;
    this.showsNoChange = showsNoChange;
  }

  public TestCase withScenario(Scenario other) {
    return new TestCase(other, thrown, checks, showsNoChange);
  }

  public TestCase withChecks(List<Check> others) {
    return new TestCase(scenario, thrown, others, showsNoChange);
  }

  /** Whether a run that has been taken to its end stopped where and as this test expects. */
  public boolean endsAsExpected(Run run) {
    Throwable actual = run.thrown();
    return actual == null
        ? thrown == null
        : actual.getClass() == thrown && run.completed() == scenario.actIndex();
  }

  /** Whether the check is on what went to a stub, a Console, a Disk or a Tape. */
  public boolean isAboutEffect(Check check) {
    if (!(check instanceof ValueCheck)) {
      return true;
    }
    Query query = ((ValueCheck) check).query;
    return query.rootStep() >= 0
        && scenario.step(query.rootStep()).op.nature() == Op.Nature.RESOURCE;
  }

  /** Whether the check is on the act's result itself, or on its exception. */
  public boolean isAboutOutcome(Check check) {
    Query query = check instanceof ValueCheck ? ((ValueCheck) check).query : null;
    return query instanceof Query.OfStep
        ? ((Query.OfStep) query).index == scenario.actIndex()
        : query != null && query.root() == Query.THROWN;
  }
}
