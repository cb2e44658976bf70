package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.Run;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A query has the value that it had when the test was made. */
public final class ValueCheck implements Check {
  public final Query query;

  /**
   * A literal; a copy of an array, list or set of literals; or a {@link Query} for the very object.
   */
  public final @Nullable Object expected;

  public ValueCheck(Query query, @Nullable Object expected) {
    this.query = query;
    this.expected = expected;
  }

  @Override
  public boolean holds(Run run) throws Throwable {
    Object actual = query.evaluate(run);
    return expected instanceof Query
        ? ((Query) expected).evaluate(run) == actual
        : Objects.deepEquals(expected, actual);
  }
}
