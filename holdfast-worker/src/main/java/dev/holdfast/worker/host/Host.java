package dev.holdfast.worker.host;

import dev.holdfast.worker.protocol.BuildSettings;
import java.lang.instrument.Instrumentation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a task can ask of the worker that runs it. */
public final class Host {
  static volatile @Nullable Instrumentation instrumentation;
  static volatile long deadline = Long.MAX_VALUE;
  static volatile boolean stopped;
  static volatile BuildSettings buildSettings = new BuildSettings();

  private Host() {}

  /** Whether to wind up and report: the user pressed Ctrl-C, or the job's deadline has passed. */
  public static boolean stopRequested() {
    return stopped || System.currentTimeMillis() >= deadline;
  }

  public static BuildSettings getBuildSettings() {
    return buildSettings;
  }

  public static Instrumentation instrumentation() {
    return Objects.requireNonNull(instrumentation, "This JVM is not a worker");
  }
}
