package dev.holdfast.core.workers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.worker.guard.FileTrees;
import dev.holdfast.worker.guard.ScratchFolder;
import dev.holdfast.worker.host.Wire;
import dev.holdfast.worker.protocol.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One worker JVM and its folder. Closing removes both. */
final class WorkerProcess implements AutoCloseable {
  private static final String LOG_FILE = "log";
  private static final int LOG_BYTES_SHOWN = 2000;
  private static final long POLL_MILLIS = 10;

  private final Path folder;
  private final Process process;
  private final RandomAccessFile messages;

  private WorkerProcess(Path folder, Process process, RandomAccessFile messages) {
    this.folder = folder;
    this.process = process;
    this.messages = messages;
  }

  static WorkerProcess start(
      Installation installation,
      Path scratchRoot,
      Assignment assignment,
      Set<String> skip,
      Set<String> lost)
      throws IOException {
    Files.createDirectories(scratchRoot);
    Path folder = Files.createTempDirectory(scratchRoot.toRealPath(), "worker-");
    RandomAccessFile messages =
        new RandomAccessFile(folder.resolve(Wire.MESSAGE_FILE).toFile(), "rw");
    try {
      Path scratch = folder.resolve("scratch");
      ScratchFolder.create(scratch);
      try (OutputStream job = Files.newOutputStream(folder.resolve(Wire.JOB_FILE))) {
        Wire.write(job, assignment.job());
        Wire.write(job, skip.toArray(String[]::new));
        Wire.write(job, lost.toArray(String[]::new));
      }
      Process process =
          WorkerCommand.of(installation, assignment, folder, scratch)
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve(LOG_FILE).toFile())
              .start();
      return new WorkerProcess(folder, process, messages);
    } catch (IOException | RuntimeException e) {
      messages.close();
      FileTrees.delete(folder);
      throw e;
    }
  }

  /** The next message, or null if none has come. */
  @Nullable Message poll() throws IOException {
    return (Message) Wire.read(messages);
  }

  void pause() throws InterruptedException {
    process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
  }

  boolean isAlive() {
    return process.isAlive();
  }

  int exitStatus() {
    return process.exitValue();
  }

  void askToWindUp() {
    try {
      process.getOutputStream().write(0);
      process.getOutputStream().flush();
    } catch (IOException alreadyEnded) {
      // Its end is noticed like any other.
    }
  }

  /** The start of what the JVM itself printed. */
  String log() throws IOException {
    try (InputStream log = Files.newInputStream(folder.resolve(LOG_FILE))) {
      return new String(log.readNBytes(LOG_BYTES_SHOWN), UTF_8).strip();
    }
  }

  @Override
  public void close() throws IOException {
    // Also after Done: a JVM that halts first waits a third of a second for its blocked threads.
    process.destroyForcibly().onExit().join();
    messages.close();
    FileTrees.delete(folder);
  }
}
