package dev.holdfast.worker.host;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.worker.guard.FileTrees;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectStreamException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs one job, then ends the JVM, whatever threads the program left. */
public final class WorkerMain {
  private static final long STACK_BYTES = 16L << 20;

  private final Path folder;
  private final OutputStream messages;

  private WorkerMain(Path folder) throws IOException {
    this.folder = folder;
    messages = new FileOutputStream(folder.resolve(Wire.MESSAGE_FILE).toFile(), true);
  }

  /** Takes the folder that holds the job, the messages and the scratch folder. */
  public static void main(String[] args) {
    // Fails if the guards are not armed.
    Objects.requireNonNull(Host.instrumentation());
    WorkerMain worker = Guards.unguarded(() -> new WorkerMain(Paths.get(args[0])));
    InputStream controller = Guards.unguarded(StandardStreams::detach);
    // A replayed program expects the name, and may interrupt or list the threads of its group.
    ThreadGroup program = new ThreadGroup("main");
    new Thread(program, worker::runAndHalt, "main", STACK_BYTES).start();
    Thread.currentThread().setName("holdfast-lifeline");
    worker.listenTo(controller);
  }

  private void runAndHalt() {
    int status = Wire.OUT_OF_MEMORY;
    try {
      send(run());
      status = 0;
    } finally {
      Guards.halt(status);
    }
  }

  private Message run() {
    try {
      Job job = Guards.unguarded(this::readJob);
      Host.deadline = job.deadline;
      Host.buildSettings = job.buildSettings;
      Guards.addClassPath(job.classPath);
      Guards.allowNativeCode(Rules.parse(job.rules)::allowsNativeCode);
      job.buildSettings.properties.forEach(WorkerMain::setProperty);
      SystemClassPath.append(job.classPath, folder);
      job.task.run(job, this::send);
      return new Message.Done();
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (Throwable e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      return new Wire.Fault(trace.toString());
    }
  }

  private static void setProperty(String name, @Nullable String value) {
    if (value != null) {
      System.setProperty(name, value);
    }
  }

  private Job readJob() throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(folder.resolve(Wire.JOB_FILE).toFile(), "r")) {
      Job job = (Job) Objects.requireNonNull(Wire.read(in));
      Collections.addAll(job.skip, (String[]) Objects.requireNonNull(Wire.read(in)));
      Collections.addAll(job.lost, (String[]) Objects.requireNonNull(Wire.read(in)));
      return job;
    }
  }

  private void send(Message message) {
    try {
      Wire.write(messages, message);
    } catch (ObjectStreamException e) {
      throw new UncheckedIOException(e);
    } catch (IOException e) {
      // Half a message may be in the file, and going on would lose tests without a word.
      Guards.halt(Wire.CANNOT_REPORT);
    }
  }

  private void listenTo(InputStream controller) {
    try {
      Guards.unguarded(
          () -> {
            while (controller.read() >= 0) {
              Host.stopped = true;
            }
            FileTrees.delete(folder);
            return folder;
          });
    } finally {
      Guards.halt(1);
    }
  }
}
