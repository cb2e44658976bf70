package dev.holdfast.runtime;

import dev.holdfast.runtime.state.Rebuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Skips the running test when a private name that it depends on is gone. */
final class RecordAgain {
  private static final String JUPITER_SKIP = "org.opentest4j.TestAbortedException";
  private static final String JUNIT4_SKIP = "org.junit.AssumptionViolatedException";

  private RecordAgain() {}

  static <T extends @Nullable Object> T ifOutdated(Supplier<T> step) {
    try {
      return step.get();
    } catch (Rebuilder.Outdated e) {
      throw skip(e.getMessage() + ": record again.");
    }
  }

  static void runOrSkip(Runnable step) {
    ifOutdated(
        () -> {
          step.run();
          return step;
        });
  }

  static RuntimeException skip(String message) {
    // JUnit 4 knows only its own exception, and both may be on the class path.
    List<String> names =
        isUnderJunit4()
            ? Arrays.asList(JUNIT4_SKIP, JUPITER_SKIP)
            : Arrays.asList(JUPITER_SKIP, JUNIT4_SKIP);
    RuntimeException fallback = new IllegalStateException(message);
    for (String name : names) {
      try {
        return Class.forName(name, true, testLoader())
            .asSubclass(RuntimeException.class)
            .getConstructor(String.class)
            .newInstance(message);
      } catch (ReflectiveOperationException absent) {
        fallback.addSuppressed(absent);
      }
    }
    return fallback;
  }

  private static boolean isUnderJunit4() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getClassName().startsWith("org.junit.jupiter.")) {
        return false;
      } else if (frame.getClassName().startsWith("org.junit.runners.")) {
        return true;
      }
    }
    return false;
  }

  static @Nullable ClassLoader testLoader() {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    return context == null ? RecordAgain.class.getClassLoader() : context;
  }
}
