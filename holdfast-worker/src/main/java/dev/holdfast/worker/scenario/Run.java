package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.Statics;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One execution of a Scenario. The caller sets up tracing and limits around it. */
public final class Run implements AutoCloseable {
  public final Scenario scenario;

  /** Every call that reached one of its stubs, in order. */
  public final List<StubCall> stubCalls = new ArrayList<>();

  private final @Nullable Object[] values;
  private final List<AutoCloseable> resources = new ArrayList<>();
  private int next;
  private @Nullable Throwable thrown;

  public Run(Scenario scenario) {
    this.scenario = scenario;
    values = new Object[scenario.size()];
  }

  /** Runs the steps before {@code end}; false if one of them threw. */
  public boolean advanceTo(int end) {
    while (thrown == null && next < end) {
      Step step = scenario.step(next);
      @Nullable Object[] inputs = new Object[step.inputs.length];
      for (int i = 0; i < inputs.length; i++) {
        inputs[i] = values[step.inputs[i]];
      }
      try {
        Object value = step.op.apply(inputs, this);
        values[next++] = value;
        if (value != null && step.op.nature() == Op.Nature.RESOURCE) {
          resources.add((AutoCloseable) value);
        }
      } catch (Throwable e) {
        thrown = e;
      }
    }
    return thrown == null;
  }

  /** How many steps have ended normally. After an exception, the index of the step that threw. */
  public int completed() {
    return next;
  }

  public @Nullable Throwable thrown() {
    return thrown;
  }

  public @Nullable Object value(int step) {
    return values[step];
  }

  /** Whether the Scenario's own steps have seen to it that the static field is put back. */
  public boolean putsBack(Field field) {
    return resources.stream()
        .anyMatch(each -> each instanceof Statics && ((Statics) each).keeps(field));
  }

  /** The first step that gave this very object, or -1. */
  public int stepOf(Object value) {
    for (int i = 0; i < next; i++) {
      if (values[i] == value) {
        return i;
      }
    }
    return -1;
  }

  @Override
  public void close() {
    while (!resources.isEmpty()) {
      try {
        resources.remove(resources.size() - 1).close();
      } catch (AssertionError tapeWasAskedSomethingElse) {
        // The run got live answers then, which its checks show.
      } catch (Exception e) {
        throw new IllegalStateException("A Scenario's resource did not close", e);
      }
    }
  }
}
