package dev.holdfast.runtime.tape;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes as they are kept and shown: a String when they are text in UTF-8, else a byte array. */
public final class Content {
  private Content() {}

  public static Object of(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.indexOf('\0') < 0 && Arrays.equals(text.getBytes(UTF_8), bytes) ? text : bytes;
  }

  /** Anything that is not content is empty. */
  public static byte[] bytes(@Nullable Object content) {
    if (content instanceof String) {
      return ((String) content).getBytes(UTF_8);
    }
    return content instanceof byte[] ? (byte[]) content : new byte[0];
  }
}
