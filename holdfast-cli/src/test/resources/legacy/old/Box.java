package old;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;

public class Box extends Rectangle2D.Float {
  public Box(float left, float top, float side) {
    setRect(left, top, side, side);
  }

  public void widen(float more) {
    setRect(x, y, width + more, height);
  }

  public boolean isLeftOf(Point2D point) {
    return getMaxX() < point.getX();
  }
}
