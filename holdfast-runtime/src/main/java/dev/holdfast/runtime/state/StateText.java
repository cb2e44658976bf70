package dev.holdfast.runtime.state;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Values as versioned ASCII text: first the roots, then each node that they lead to.
 *
 * <pre>
 * holdfast-state 1
 * cart = &#64;1
 * &#64;1 object com.acme.Cart
 *   limit = 3
 *   prices = &#64;2
 * &#64;2 made java.util.HashMap
 *   &lt;init&gt;()
 *   put("tea", 250L)
 * end
 * </pre>
 */
public final class StateText {
  static final String MAGIC = "holdfast-state";
  static final int VERSION = 1;
  static final String OBJECT = "java.lang.Object";

  /** The text is damaged, or a newer Holdfast wrote it. */
  public static final class Malformed extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    Malformed(String message) {
      super(message);
    }
  }

  private StateText() {}

  /** The same graph always gives the same text. */
  public static String write(Map<String, @Nullable Object> roots) {
    return new StateWriter().write(roots);
  }

  /**
   * The roots, in the order that they were written.
   *
   * @throws Malformed if the text is damaged or newer
   */
  public static Map<String, @Nullable Object> read(String text) {
    return new StateReader(text).read();
  }

  /** Whether a name or number may hold this character without quotes. */
  static boolean isWordPart(char c) {
    return c > ' ' && c < 127 && "\"'=(),:*@\\".indexOf(c) < 0;
  }
}
