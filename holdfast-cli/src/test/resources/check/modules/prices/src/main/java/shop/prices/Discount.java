package shop.prices;

public final class Discount {
  public static int percentFor(int items) {
    if (items < 1) {
      throw new IllegalArgumentException("no items");
    }
    return items < 10 ? 0 : 5;
  }
}
