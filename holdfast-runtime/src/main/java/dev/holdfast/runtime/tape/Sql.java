package dev.holdfast.runtime.tape;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A statement's text and parameters, which together are the key of its answer. */
final class Sql {
  static final String GENERATED_KEYS = "GENERATED KEYS";

  private final Map<Integer, String> parameters = new TreeMap<>();
  private String text = "";

  /** Hears a call on the statement, or the one that made it. */
  void hear(String method, Object[] arguments) {
    if (arguments.length > 1 && method.startsWith("set") && arguments[0] instanceof Integer) {
      Object value = method.equals("setNull") ? null : plain(arguments[1]);
      parameters.put(
          (Integer) arguments[0],
          value instanceof byte[] ? Arrays.toString((byte[]) value) : String.valueOf(value));
    } else if (arguments.length > 0
        && !method.startsWith("set")
        && arguments[0] instanceof String) {
      text = ((String) arguments[0]).trim().replaceAll("\\s+", " ");
    }
  }

  String key() {
    return parameters.isEmpty() ? text : text + ' ' + parameters.values();
  }

  /** A value that an answer can hold. The program's own objects are never asked for their text. */
  static @Nullable Object plain(@Nullable Object value) {
    if (value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof byte[]) {
      return value;
    }
    String type = value.getClass().getName();
    if (value instanceof Number && type.startsWith("java.lang.")) {
      return value;
    }
    return type.startsWith("java.") && !type.startsWith("java.io.") ? value.toString() : "?";
  }
}
