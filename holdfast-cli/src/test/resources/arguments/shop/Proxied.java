package shop;

import lib.Prices;

public class Proxied {
  public static int doublePrice(Prices prices) { return 2 * prices.getPrice("tea"); }

  public static int copyValue(Prices.Reader reader, Prices.Writer writer) {
    return reader.read("from") + writer.write("to");
  }

  public static long saveNewOrder(Store store) {
    Order order = new Order();
    store.save(order);
    return order.getId();
  }

  public static String catchFailure(Store store) {
    try {
      return store.find(-1).getState();
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }
}
