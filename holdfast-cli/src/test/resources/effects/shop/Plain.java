package shop;

import java.util.logging.Logger;

public final class Plain {
  public static String twice(int number) {
    long start = System.currentTimeMillis();
    String result = String.format("%d", number * 2);
    Logger.getLogger("shop").fine("took " + (System.currentTimeMillis() - start));
    return result;
  }
}
