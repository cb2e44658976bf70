package dev.holdfast.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A running {@code check --watch}. */
final class Watcher implements AutoCloseable {
  private final Process process;
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

  Watcher(Path folder) throws IOException {
    process =
        Cli.command(folder, "check", "--watch", "--timeout", "10m")
            .redirectErrorStream(true)
            .start();
    BufferedReader output = process.inputReader();
    new Thread(() -> output.lines().forEach(lines::add)).start();
  }

  /** All that the next run prints. */
  String nextRun() throws InterruptedException {
    StringBuilder run = new StringBuilder();
    while (run.indexOf("Watching for changes") < 0) {
      String line = lines.poll(2, TimeUnit.MINUTES);
      if (line == null) {
        throw new AssertionError("The run did not end:\n" + run);
      }
      run.append(line).append('\n');
    }
    return run.toString();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }
}
