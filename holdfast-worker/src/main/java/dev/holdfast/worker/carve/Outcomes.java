package dev.holdfast.worker.carve;

import dev.holdfast.agent.recording.Outcome;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares how calls ended. */
public final class Outcomes {
  private Outcomes() {}

  /** Equal for results that a reader would call the same case, such as any positive number. */
  public static String kind(@Nullable Object result, @Nullable Throwable thrown) {
    if (thrown != null) {
      return thrown.getClass().getName();
    } else if (result instanceof Boolean) {
      return result.toString();
    } else if (Literals.isPlain(result) && result instanceof Number) {
      double number = ((Number) result).doubleValue();
      return number > 0 ? "positive" : number < 0 ? "negative" : "zero";
    }
    return result == null ? "null" : "".equals(result) ? "empty" : "value";
  }

  /** Whether this is one of the JDK's collections or maps, with something in it. */
  public static boolean hasElements(@Nullable Object result) {
    if (result == null || !Types.isJdk(result.getClass())) {
      return false;
    }
    try {
      return result instanceof Map
          ? !((Map<?, ?>) result).isEmpty()
          : result instanceof Collection && !((Collection<?>) result).isEmpty();
    } catch (RuntimeException viewIsStale) {
      return false;
    }
  }

  /** An object is noted only as being there: the slots reached on the way to it say more. */
  static Outcome brief(@Nullable Object result, @Nullable Throwable thrown) {
    if (thrown != null) {
      return Outcome.threw(thrown.getClass().getName(), null);
    }
    return Outcome.returned(
        result == null || Literals.isPlain(result)
            ? result
            : new Node(Node.Kind.OPAQUE, result.getClass().getName()));
  }

  /** For a call that did not end as the real one did. A message could hold the user's data. */
  public static String describe(@Nullable Throwable thrown) {
    if (thrown == null) {
      return "gave another result or made other calls";
    }
    if (thrown instanceof Invoke.Misfit) {
      return "lacked an object that it needs";
    } else if (thrown instanceof Rebuilder.Impossible) {
      return "failed: " + thrown.getMessage();
    }
    // The methods that mutants add have no lines.
    return "threw "
        + thrown.getClass().getName()
        + Arrays.stream(thrown.getStackTrace())
            .filter(frame -> !frame.getMethodName().startsWith("holdfast$"))
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
  }

  public static boolean agree(Outcome real, @Nullable Object result, @Nullable Throwable thrown) {
    if (thrown != null || real.thrown != null) {
      return thrown != null && thrown.getClass().getName().equals(real.thrown);
    }
    return real.value instanceof Node ? result != null : Objects.equals(real.value, result);
  }
}
