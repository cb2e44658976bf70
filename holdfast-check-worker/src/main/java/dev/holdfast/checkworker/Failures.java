package dev.holdfast.checkworker;

import dev.holdfast.checkworker.protocol.Failure;
import dev.holdfast.checkworker.protocol.Sighting;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Copies a thrown exception into a form that the controller can read without the user's classes.
 */
final class Failures {
  private static final int MOST_CAUSES = 8;
  private static final int MOST_FRAMES = 200;

  private Failures() {}

  static Failure of(Throwable thrown) {
    Failure failure = new Failure();
    failure.isAssertion = thrown instanceof AssertionError;
    for (Throwable each = thrown;
        each != null && failure.chain.size() < MOST_CAUSES;
        each = each.getCause()) {
      StackTraceElement[] frames = each.getStackTrace();
      failure.chain.add(
          new Failure.Thrown(
              each.getClass().getName(),
              messageOf(each),
              Arrays.copyOf(frames, Math.min(frames.length, MOST_FRAMES))));
    }
    copySides(thrown, failure);
    if (Probes.assertionLine != 0) {
      failure.sighting =
          new Sighting(
              Probes.assertionLine,
              Probes.assertionOrdinal,
              Probes.assertedPrimitive,
              Values.copy(Probes.asserted));
    }
    return failure;
  }

  static String messageOf(Throwable thrown) {
    try {
      String message = thrown.getMessage();
      return message == null ? "" : message;
    } catch (RuntimeException e) {
      return "(getMessage threw " + e.getClass().getName() + ")";
    }
  }

  /** By reflection, because the project has either opentest4j or JUnit 4, and maybe not both. */
  private static void copySides(Throwable thrown, Failure failure) {
    try {
      Object expected = call(thrown, "getExpected");
      Object actual = call(thrown, "getActual");
      if (expected instanceof String && actual instanceof String) {
        failure.expectedIsText = true;
        failure.actualIsText = true;
        failure.expected = (String) expected;
        failure.actual = (String) actual;
      } else if (expected != null && actual != null) {
        failure.expectedIsText = call(expected, "getType") == String.class;
        failure.actualIsText = call(actual, "getType") == String.class;
        failure.expected = (String) call(expected, "getStringRepresentation");
        failure.actual = (String) call(actual, "getStringRepresentation");
      }
    } catch (ReflectiveOperationException notAComparison) {
      failure.expected = null;
    }
  }

  private static @Nullable Object call(Object target, String getter)
      throws ReflectiveOperationException {
    return target.getClass().getMethod(getter).invoke(target);
  }
}
