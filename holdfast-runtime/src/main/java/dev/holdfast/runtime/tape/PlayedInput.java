package dev.holdfast.runtime.tape;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** Gives a line at a time, as a terminal does, so that a buffering reader takes only its own. */
final class PlayedInput {
  private final Deque<ByteBuffer> chunks = new ArrayDeque<>();

  synchronized void add(byte[] bytes) {
    if (bytes.length > 0) {
      chunks.add(ByteBuffer.wrap(bytes));
    }
  }

  synchronized int read(byte[] buffer, int offset, int length) {
    int count = 0;
    while (count < length && !chunks.isEmpty()) {
      byte next = chunks.element().get();
      buffer[offset + count++] = next;
      if (!chunks.element().hasRemaining()) {
        chunks.remove();
      }
      if (next == '\n') {
        break;
      }
    }
    return count == 0 && length > 0 ? -1 : count;
  }
}
