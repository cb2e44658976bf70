package zoo;

import dev.holdfast.runtime.Recorded;

/** Each method has a rule of its own. */
public final class Ruled {
  private final String label;
  private final long stamp;

  public Ruled(String label, long stamp) {
    this.label = label;
    this.stamp = stamp;
  }

  public String getLabel() {
    return label;
  }

  public long getStamp() {
    return stamp;
  }

  @Recorded(nesting = Recorded.Nesting.ALL)
  public static int depth(int n) {
    return n == 0 ? 100 : 1 + depth(n - 1);
  }

  public static int outer(int n) {
    return hidden(n) + 1;
  }

  static int hidden(int n) {
    return n * 7;
  }

  public static int parse(String text) {
    return Integer.parseInt(text);
  }

  public static String sign(int n) {
    return n < 0 ? "minus" : n > 0 ? "plus" : "none";
  }

  public static String title(String text) {
    return "Dr " + text;
  }
}
