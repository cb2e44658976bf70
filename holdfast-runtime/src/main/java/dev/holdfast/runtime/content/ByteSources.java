package dev.holdfast.runtime.content;

import dev.holdfast.runtime.tape.HttpClientCalls;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the bytes that one of the JDK's in-memory sources holds, and leaves its position. */
final class ByteSources {
  private ByteSources() {}

  /** Null unless {@code value} is such a source. */
  static byte @Nullable [] findBytes(Object value) {
    if (value instanceof ByteBuffer) {
      return readRemaining((ByteBuffer) value);
    } else if (value instanceof ByteArrayInputStream) {
      return readRemaining((ByteArrayInputStream) value);
    } else if (value
        .getClass()
        .getName()
        .matches("jdk\\.internal\\.net\\.http\\.RequestPublishers\\$(String|ByteArray)Publisher")) {
      return HttpClientCalls.readBody(value);
    }
    return value instanceof byte[] ? (byte[]) value : null;
  }

  static byte[] readRemaining(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }

  static byte[] readRemaining(ByteArrayInputStream stream) {
    byte[] bytes = new byte[stream.available()];
    stream.mark(0);
    int count = Math.max(0, stream.read(bytes, 0, bytes.length));
    stream.reset();
    return Arrays.copyOf(bytes, count);
  }
}
