package dev.holdfast.core;

import java.io.Console;

/** Whether a person is watching the output. */
public final class Terminal {
  private Terminal() {}

  @SuppressWarnings("SystemConsoleNull")
  public static boolean isPresent() {
    Console console = System.console();
    if (console == null || "dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      // JDK 22 to 24 have a Console even when the streams are redirected.
      return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJdk22) {
      return true;
    }
  }

  public static boolean wantsColour() {
    return isPresent() && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
  }
}
