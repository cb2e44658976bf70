package dev.holdfast.agent.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The content of one record: numbers in base 128, and UTF-8 texts after their length. */
final class Payload {
  private Payload() {}

  static final class Writer {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);

    Writer number(long value) {
      long rest = value;
      for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
        bytes.write((int) (rest & 0x7F) | 0x80);
      }
      bytes.write((int) rest);
      return this;
    }

    Writer flag(boolean value) {
      return number(value ? 1 : 0);
    }

    Writer text(String value) {
      byte[] encoded = value.getBytes(UTF_8);
      number(encoded.length);
      bytes.write(encoded, 0, encoded.length);
      return this;
    }

    Writer optionalText(@Nullable String value) {
      return value == null ? flag(false) : flag(true).text(value);
    }

    Writer texts(Collection<String> values) {
      number(values.size());
      for (String value : values) {
        text(value);
      }
      return this;
    }

    Writer append(Writer other) {
      byte[] more = other.toBytes();
      bytes.write(more, 0, more.length);
      return this;
    }

    byte[] toBytes() {
      return bytes.toByteArray();
    }
  }

  /** Throws BufferUnderflowException if the payload ends too early. */
  static final class Reader {
    private final ByteBuffer bytes;

    Reader(byte[] bytes) {
      this.bytes = ByteBuffer.wrap(bytes);
    }

    long number() {
      long value = 0;
      for (int shift = 0; ; shift += 7) {
        int next = bytes.get();
        value |= (next & 0x7FL) << shift;
        if (next >= 0) {
          return value;
        }
      }
    }

    boolean flag() {
      return number() != 0;
    }

    String text() {
      long length = number();
      if (length < 0 || length > bytes.remaining()) {
        throw new BufferUnderflowException();
      }
      byte[] encoded = new byte[(int) length];
      bytes.get(encoded);
      return new String(encoded, UTF_8);
    }

    @Nullable String optionalText() {
      return flag() ? text() : null;
    }

    List<String> texts() {
      List<String> values = new ArrayList<>();
      for (long left = number(); left > 0; left--) {
        values.add(text());
      }
      return values;
    }
  }
}
