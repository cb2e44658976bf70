package dev.holdfast.explore.diff;

import dev.holdfast.runtime.tape.Loggers;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/**
 * Collects what the program itself prints on one standard stream, without logs and stack traces.
 */
final class ConsoleCapture extends OutputStream {
  private static final int MAX_BYTES = 1 << 20;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** {@code install} is {@code System::setOut} or {@code System::setErr}. */
  ConsoleCapture(Consumer<PrintStream> install) {
    try {
      install.accept(new PrintStream(this, true, "UTF-8"));
    } catch (UnsupportedEncodingException e) {
      throw new UncheckedIOException(e);
    }
  }

  void reset() {
    bytes.reset();
  }

  String getText() {
    return new String(bytes.toByteArray(), StandardCharsets.UTF_8);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] buffer, int offset, int length) {
    if (bytes.size() < MAX_BYTES && !isLogging()) {
      bytes.write(buffer, offset, length);
    }
  }

  private static boolean isLogging() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (Loggers.owns(frame.getClassName()) || frame.getMethodName().equals("printStackTrace")) {
        return true;
      }
    }
    return false;
  }
}
