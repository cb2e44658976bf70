package dev.holdfast.checkworker;

import java.io.OutputStream;
import java.nio.charset.Charset;

/** Keeps the end of what the running test has printed. */
final class Output extends OutputStream {
  private final byte[] ring = new byte[2048];
  private long written;

  @Override
  public synchronized void write(int value) {
    ring[(int) (written++ % ring.length)] = (byte) value;
  }

  @Override
  public synchronized void write(byte[] bytes, int start, int length) {
    for (int i = Math.max(0, length - ring.length); i < length; i++) {
      write(bytes[start + i]);
    }
  }

  synchronized void clear() {
    written = 0;
  }

  synchronized String text() {
    byte[] kept = new byte[(int) Math.min(written, ring.length)];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = ring[(int) ((written - kept.length + i) % ring.length)];
    }
    return new String(kept, Charset.defaultCharset());
  }
}
