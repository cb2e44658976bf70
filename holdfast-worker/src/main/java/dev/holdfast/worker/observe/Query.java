package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that a test evaluates after its act, such as {@code cart.items().size()}. */
public abstract class Query {
  /** The exception that the act threw. */
  public static final Query THROWN =
      new Query() {
        @Override
        public @Nullable Object evaluate(Run run) {
          return run.thrown();
        }
      };

  private Query() {}

  public static Query step(int index) {
    return new OfStep(index);
  }

  public static Query literal(@Nullable Object value) {
    return of(new Literal(value));
  }

  public static Query of(Op op, Query... inputs) {
    return new Applied(op, Arrays.asList(inputs));
  }

  /** Applies the operation to this query's value and further inputs. */
  public Query then(Op op, Query... more) {
    List<Query> inputs = new ArrayList<>(Collections.singletonList(this));
    inputs.addAll(Arrays.asList(more));
    return new Applied(op, inputs);
  }

  /** The start of its chain of calls. */
  public Query root() {
    return this instanceof Applied && !((Applied) this).inputs.isEmpty()
        ? ((Applied) this).inputs.get(0).root()
        : this;
  }

  /** The step whose value starts its chain of calls, or -1. */
  public int rootStep() {
    Query root = root();
    return root instanceof OfStep ? ((OfStep) root).index : -1;
  }

  /** Throws whatever the program throws. */
  public abstract @Nullable Object evaluate(Run run) throws Throwable;

  /** The value of a step. */
  public static final class OfStep extends Query {
    public final int index;

    private OfStep(int index) {
      this.index = index;
    }

    @Override
    public @Nullable Object evaluate(Run run) {
      return run.value(index);
    }
  }

  /** An operation on other queries' values. */
  public static final class Applied extends Query {
    public final Op op;
    public final List<Query> inputs;

    private Applied(Op op, List<Query> inputs) {
      this.op = op;
      this.inputs = inputs;
    }

    @Override
    public @Nullable Object evaluate(Run run) throws Throwable {
      @Nullable Object[] values = new Object[inputs.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = inputs.get(i).evaluate(run);
      }
      return op.apply(values, run);
    }
  }
}
