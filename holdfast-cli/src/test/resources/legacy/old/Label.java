package old;

import java.awt.FontMetrics;

public class Label {
  private static int made;
  public final int serial = ++made;
  public final String text;

  public Label(String text) {
    this.text = text;
  }

  public int widthIn(FontMetrics metrics) {
    return metrics.stringWidth(text);
  }

  /** Needs no font to be installed. */
  public static class Fixed extends FontMetrics {
    public Fixed() {
      super(null);
    }

    @Override
    public int stringWidth(String text) {
      return text.length() * 8;
    }
  }
}
