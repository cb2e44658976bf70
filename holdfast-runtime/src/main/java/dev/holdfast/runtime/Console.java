package dev.holdfast.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.runtime.tape.Loggers;
import dev.holdfast.runtime.tape.TestScope;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;

/**
 * Captures standard output and error until it is closed. Log lines and stack traces are left out,
 * since they hold times and line numbers; they go where they would have gone.
 *
 * <pre>{@code
 * try (Console console = Console.capture()) {
 *   Greeter.greet("Ann");
 *   assertEquals("Hello, Ann\n", console.out());
 * }
 * }</pre>
 */
public final class Console implements AutoCloseable {
  /** Code that keeps the stream it saw in one test still prints into the capture of the next. */
  private static volatile @Nullable Console current;

  private final TestScope scope = new TestScope();
  private final PrintStream realOut = System.out;
  private final PrintStream realErr = System.err;
  private final @Nullable Console previous = current;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private volatile @Nullable Handler logs;

  private Console() {}

  public static Console capture() {
    Console console = new Console();
    current = console;
    System.setOut(Capturing.stream(console.realOut, false));
    System.setErr(Capturing.stream(console.realErr, true));
    return console;
  }

  /**
   * Keeps what loggers print as well. A record of {@code java.util.logging} goes to {@link #err} as
   * its level and message.
   */
  public Console withLogs() {
    if (logs == null) {
      logs = new LogLines(err);
      Logger.getLogger("").addHandler(logs);
    }
    return this;
  }

  /** Standard output so far, with every line end as {@code \n}. */
  public String out() {
    return text(out);
  }

  /** Standard error so far, with every line end as {@code \n}. */
  public String err() {
    return text(err);
  }

  @Override
  public void close() {
    current = previous;
    System.setOut(realOut);
    System.setErr(realErr);
    if (logs != null) {
      Logger.getLogger("").removeHandler(logs);
    }
  }

  private static String text(ByteArrayOutputStream bytes) {
    return new String(bytes.toByteArray(), UTF_8).replace("\r\n", "\n");
  }

  private boolean keepsThisWrite() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String type = frame.getClassName();
      if (frame.getMethodName().equals("<clinit>")
          || (type.equals("java.lang.Throwable") && frame.getMethodName().equals("printStackTrace"))
          || (Loggers.owns(type) && (logs == null || type.startsWith("java.")))) {
        return false;
      }
    }
    return true;
  }

  private static final class Capturing extends OutputStream {
    private final PrintStream real;
    private final boolean isErr;

    private Capturing(PrintStream real, boolean isErr) {
      this.real = real;
      this.isErr = isErr;
    }

    static PrintStream stream(PrintStream real, boolean isErr) {
      try {
        return new PrintStream(new Capturing(real, isErr), true, "UTF-8");
      } catch (UnsupportedEncodingException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      Console console = current;
      if (console != null && console.scope.includesCurrentThread() && console.keepsThisWrite()) {
        (isErr ? console.err : console.out).write(bytes, offset, length);
      } else {
        real.write(bytes, offset, length);
      }
    }
  }

  private static final class LogLines extends Handler {
    private final ByteArrayOutputStream lines;

    LogLines(ByteArrayOutputStream lines) {
      this.lines = lines;
    }

    @Override
    public void publish(LogRecord record) {
      String line =
          record.getLevel().getName() + ": " + new SimpleFormatter().formatMessage(record);
      byte[] bytes = (line + '\n').getBytes(UTF_8);
      lines.write(bytes, 0, bytes.length);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
