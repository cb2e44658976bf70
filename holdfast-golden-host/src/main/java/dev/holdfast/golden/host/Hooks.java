package dev.holdfast.golden.host;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What the program's rewritten classes call. None of these returns, so no finally block runs. */
public final class Hooks {
  static volatile @Nullable Launch current;

  private Hooks() {}

  public static void exit(int status) {
    requireNonNull(current).exit(status);
    waitForever();
  }

  public static void exit(Runtime runtime, int status) {
    exit(status);
  }

  public static void giveUp(String obstacle) {
    requireNonNull(current).giveUp(obstacle);
    waitForever();
  }

  private static void waitForever() {
    while (true) {
      Thread.interrupted();
      LockSupport.park();
    }
  }
}
