package dev.holdfast.core;

import java.io.PrintStream;
import java.time.Duration;

/**
 * Shows what long work is doing. On a terminal that is one line, redrawn; in a log it is a line
 * every ten seconds. It uses no colour.
 */
public final class Progress implements AutoCloseable {
  private static final int WIDTH = 79;

  private final PrintStream stream;
  private final boolean terminal;
  private final long pauseNanos;
  private long lastShown = System.nanoTime();
  private boolean lineIsDrawn;

  public Progress(PrintStream stream, boolean terminal) {
    this.stream = stream;
    this.terminal = terminal;
    pauseNanos = Duration.ofMillis(terminal ? 100 : 10_000).toNanos();
  }

  public static Progress onStandardError() {
    return new Progress(System.err, Terminal.isPresent());
  }

  /** Says what is happening now. Cheap to call often. */
  public synchronized void show(String activity) {
    if (System.nanoTime() - lastShown < pauseNanos) {
      return;
    }
    lastShown = System.nanoTime();
    if (terminal) {
      stream.printf("\r%-" + WIDTH + "." + WIDTH + "s", activity);
      stream.flush();
      lineIsDrawn = true;
    } else {
      stream.println(activity);
    }
  }

  /** Prints a line that stays. */
  public synchronized void say(String line) {
    close();
    stream.println(line);
  }

  /** Wipes the redrawn line. */
  @Override
  public synchronized void close() {
    if (lineIsDrawn) {
      stream.print("\r" + " ".repeat(WIDTH) + "\r");
      stream.flush();
      lineIsDrawn = false;
    }
  }
}
