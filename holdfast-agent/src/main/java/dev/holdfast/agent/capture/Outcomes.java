package dev.holdfast.agent.capture;

import dev.holdfast.agent.recording.Outcome;
import dev.holdfast.runtime.state.Types;

/** Reads an exception without running the program's code. */
final class Outcomes {
  private Outcomes() {}

  static Outcome threw(Throwable thrown) {
    return Outcome.threw(
        thrown.getClass().getName(), hasPlainMessage(thrown) ? thrown.getMessage() : null);
  }

  private static boolean hasPlainMessage(Throwable thrown) {
    try {
      Class<?> declaring = thrown.getClass().getMethod("getMessage").getDeclaringClass();
      // Some of the JDK's own exceptions put their cause's toString in their message.
      return declaring == Throwable.class || (Types.isJdk(declaring) && isUncaused(thrown));
    } catch (NoSuchMethodException | LinkageError e) {
      return false;
    }
  }

  private static boolean isUncaused(Throwable thrown) {
    return Types.isJdk(thrown.getClass()) && thrown.getCause() == null;
  }
}
