package dev.holdfast.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Finds and terminates the processes that Holdfast started, and no others. */
public final class ProcessTrees {
  /** How long a process has between SIGTERM and SIGKILL when Holdfast itself was signalled. */
  public static final Duration SIGNAL_TIMEOUT = Duration.ofSeconds(10);

  private static final String OWNER_VARIABLE = "HOLDFAST_OWNER";
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  /** Lazy, because a random UUID takes a short command a noticeable time. */
  private static final class Owner {
    static final String ID = UUID.randomUUID().toString();
  }

  private ProcessTrees() {}

  /** Marks the environment, by which descendants are found after their parent has exited. */
  public static ProcessBuilder trackOrphans(ProcessBuilder builder) {
    builder.environment().put(OWNER_VARIABLE, Owner.ID);
    return builder;
  }

  /** The descendants of {@code root}, parents first, and the orphans that are tracked. */
  public static List<ProcessHandle> findDescendants(ProcessHandle root) {
    return Stream.concat(root.descendants(), findByVariable(OWNER_VARIABLE, Owner.ID))
        .distinct()
        .toList();
  }

  /** The processes that started with this environment variable. Empty where there is no /proc. */
  public static Stream<ProcessHandle> findByVariable(String name, String value) {
    String entry = "\0" + name + "=" + value + "\0";
    return ProcessHandle.allProcesses().filter(process -> readEnvironment(process).contains(entry));
  }

  /**
   * Sends SIGTERM, and after {@code timeout} kills what is left, with what it has started since.
   */
  public static void terminate(Collection<ProcessHandle> processes, Duration timeout) {
    processes.forEach(ProcessHandle::destroy);
    awaitExit(processes, timeout);
    Set<ProcessHandle> survivors = new HashSet<>(processes);
    processes.stream()
        .filter(ProcessTrees::isRunning)
        .flatMap(ProcessHandle::descendants)
        .forEach(survivors::add);
    findByVariable(OWNER_VARIABLE, Owner.ID).forEach(survivors::add);
    survivors.forEach(ProcessHandle::destroyForcibly);
  }

  /** Returns when all have exited or {@code timeout} has passed. */
  public static void awaitExit(Collection<ProcessHandle> processes, Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (processes.stream().anyMatch(ProcessTrees::isRunning)
        && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
  }

  /** A zombie counts as alive, but has no command. */
  static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  private static String readEnvironment(ProcessHandle process) {
    try {
      Path file = Path.of("/proc/" + process.pid() + "/environ");
      return "\0" + new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException exitedOrForeign) {
      return "";
    }
  }
}
