package outside;

import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.function.IntConsumer;
import shop.Order;
import shop.Orders;
import shop.Pricing;
import shop.Rates;
import shop.Till;

/** Plays the framework: it makes the proxies and takes the requests. */
public class Wiring {
  public static void main(String[] args) {
    Orders orders =
        proxy(
            Orders.class,
            (method, arguments) -> {
              if (method.equals("save")) {
                ((Order) arguments[0]).id = 7;
                return arguments[0];
              }
              if (arguments[0].equals(13L)) {
                throw new IllegalStateException("database is down");
              }
              return Optional.empty();
            });
    Pricing bean = new Rates();
    Pricing pricing = proxy(Pricing.class, (method, arguments) -> bean.cents((String) arguments[0]));
    Till till = new Till(orders, pricing);
    IntConsumer display = cents -> System.out.println("due " + cents);
    System.out.println(till.sell("tea", display).id);
    System.out.println(till.describe(13));
    System.out.println(till.isOpen() + " " + till.isReal(Order.NONE));
    for (int i = 0; i < 20_000; i++) {
      till.fee(i);
    }
    System.out.println(till.logIn("ann", System.getProperty("shop.password"), args[2]));
    try {
      till.refund(1);
    } finally {
      System.out.println(new Till.Express(orders, pricing).fee(-1));
    }
  }

  interface Answers {
    Object to(String method, Object[] arguments);
  }

  static <T> T proxy(Class<T> type, Answers answers) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> answers.to(method.getName(), arguments)));
  }
}
