package dev.holdfast.golden.run;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts the real processes of one scratch folder, one at a time. */
final class Processes {
  private static final long STRAGGLER_MILLIS = 1000;
  private static final int NOT_FOUND = 127;
  private static final File NO_INPUT = new File("/dev/null");

  private static final ExecutorService READERS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "holdfast-output");
            thread.setDaemon(true);
            return thread;
          });

  private final ProcessBuilder builder;
  private final Path folder;
  private final Limits limits;
  private volatile @Nullable Process running;
  private volatile boolean aborted;

  Processes(Path folder, Limits limits) {
    this.limits = limits;
    this.folder = folder;
    builder = ProcessTree.builderIn(folder);
  }

  Ending run(List<String> words, @Nullable Path input, long deadline)
      throws IOException, InterruptedException {
    builder.command(words).redirectInput(input == null ? NO_INPUT : input.toFile());
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      String reason = Objects.requireNonNullElse(e.getCause(), e).getMessage();
      return new Ending(
          new byte[0],
          new byte[0],
          NOT_FOUND,
          "it could not be started (" + words.get(0) + ": " + reason + ")");
    }
    running = process;
    try {
      if (aborted) {
        throw new InterruptedException();
      }
      Output out = new Output(process, process.getInputStream());
      Output err = new Output(process, process.getErrorStream());
      boolean ended = process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (!ended || !out.awaitEnd() || !err.awaitEnd()) {
        ProcessTree.end(process, folder);
        out.awaitEnd();
        err.awaitEnd();
      }
      String interruption =
          out.overflowed || err.overflowed
              ? "it printed more than " + limits.outputBytes() + " bytes"
              : ended
                  ? null
                  : "it timed out after "
                      + BigDecimal.valueOf(limits.time().toMillis(), 3)
                          .stripTrailingZeros()
                          .toPlainString()
                      + " s";
      return new Ending(
          out.bytes.toByteArray(), err.bytes.toByteArray(), process.waitFor(), interruption);
    } catch (InterruptedException e) {
      ProcessTree.end(process, folder);
      throw e;
    } finally {
      running = null;
    }
  }

  /** Ends whatever is running or was left behind. May be called from any thread. */
  void abort() {
    aborted = true;
    Process process = running;
    if (process != null) {
      ProcessTree.end(process, folder);
    } else {
      ProcessTree.endOrphans(folder);
    }
  }

  /** One stream of a process, read up to the limit. */
  private final class Output {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    final CountDownLatch ended = new CountDownLatch(1);
    volatile boolean overflowed;

    Output(Process process, InputStream stream) {
      READERS.execute(() -> read(process, stream));
    }

    private void read(Process process, InputStream stream) {
      byte[] chunk = new byte[8192];
      try (stream) {
        for (int length = stream.read(chunk); length >= 0; length = stream.read(chunk)) {
          if (length > limits.outputBytes() - bytes.size()) {
            overflowed = true;
            ProcessTree.end(process, folder);
            return;
          }
          bytes.write(chunk, 0, length);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        ended.countDown();
      }
    }

    /** False if a background process still holds the stream open. */
    boolean awaitEnd() throws InterruptedException {
      return ended.await(STRAGGLER_MILLIS, TimeUnit.MILLISECONDS);
    }
  }
}
