package dev.holdfast.core;

import java.util.concurrent.locks.LockSupport;

/**
 * Terminates all that Holdfast started when a signal shuts the JVM down. The JVM installs no
 * handler for a signal that it inherits as ignored, so {@code nohup} keeps its meaning.
 */
public final class SignalShutdown {
  /** Set by the Maven plugin. */
  private static final String PARENT_VARIABLE = "HOLDFAST_PARENT_PID";

  private static final long PARENT_POLL_NANOS = 200_000_000;
  private static final int SIGHUP_STATUS = 129;

  private static volatile boolean isNormalExit;
  private static volatile boolean isInProgress;

  private SignalShutdown() {}

  public static void installHook() {
    Runtime.getRuntime().addShutdownHook(new Thread(SignalShutdown::terminateChildren));
    String parentPid = System.getenv(PARENT_VARIABLE);
    if (parentPid != null && parentPid.matches("\\d{1,18}")) {
      ProcessHandle.of(Long.parseLong(parentPid)).ifPresent(SignalShutdown::watchParent);
    }
  }

  /**
   * Shuts down as on SIGHUP once {@code parent} has exited. A signal from the parent would not do:
   * Ctrl-C reaches both processes, and a second signal abandons the tests that are being written.
   */
  private static void watchParent(ProcessHandle parent) {
    Thread watcher =
        new Thread(
            () -> {
              do {
                LockSupport.parkNanos(PARENT_POLL_NANOS);
              } while (ProcessTrees.isRunning(parent));
              if (!Interrupts.wasSignalled()) {
                System.exit(SIGHUP_STATUS);
              }
            },
            "holdfast-parent-watcher");
    watcher.setDaemon(true);
    watcher.start();
  }

  /** Exits and leaves child processes alone, such as a daemon that a recorded script started. */
  public static void exitNormally(int status) {
    blockIfInProgress();
    isNormalExit = true;
    System.exit(status);
  }

  /** Keeps the caller from acting on the exit of a process that the hook has terminated. */
  public static void blockIfInProgress() {
    while (isInProgress) {
      LockSupport.park();
    }
  }

  private static void terminateChildren() {
    if (!isNormalExit) {
      isInProgress = true;
      ProcessTrees.terminate(
          ProcessTrees.findDescendants(ProcessHandle.current()), ProcessTrees.SIGNAL_TIMEOUT);
    }
  }
}
