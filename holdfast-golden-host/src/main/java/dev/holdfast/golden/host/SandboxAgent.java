package dev.holdfast.golden.host;

import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.host.WorkerAgent;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Sandboxes the warm JVM. A case that runs in it has no effect outside its scratch directory, so
 * running that case in a real process afterwards repeats none.
 */
public final class SandboxAgent {
  private SandboxAgent() {}

  public static void premain(String options, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    WorkerAgent.openJavaBase(instrumentation);
    Guards.arm(instrumentation);
    Guards.onFileAccess(SandboxAgent::rejectSpecialFile);
  }

  /** Reading a pipe or a device consumes data that the real process would then miss. */
  private static void rejectSpecialFile(Path file, boolean isWrite) {
    if (!Files.isRegularFile(file) && !Files.isDirectory(file) && Files.exists(file)) {
      Hooks.giveUp("it opens the pipe or device " + file);
    }
  }
}
