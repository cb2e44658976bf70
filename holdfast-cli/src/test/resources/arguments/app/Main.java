package app;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Paths;
import lib.*;
import shop.*;

/** The calls on the main thread are carved from a replay of main, and the others from captures. */
public class Main {
  private static int selectCount;

  public static void main(String[] arguments) throws Exception {
    ClassLoader loader = Main.class.getClassLoader();
    Store store = (Store) Proxy.newProxyInstance(loader, new Class<?>[] {Store.class}, Main::answer);
    Object both = Proxy.newProxyInstance(
        loader, new Class<?>[] {Prices.Reader.class, Prices.Writer.class},
        (proxy, method, values) -> method.getName().length());
    Proxied.copyValue((Prices.Reader) both, (Prices.Writer) both);
    Proxied.doublePrice(new Generator().generate());
    Proxied.saveNewOrder(store);
    Proxied.catchFailure(store);
    MainCache cache = new MainCache(new Client());
    cache.readPackagePrivate();
    cache.readPrivate();
    cache.readAnonymous();
    cache.readLambda();
    Thread server = new Thread(() -> serve(store));
    server.start();
    server.join();
    Routes.measureRoute(Routes.selectRoute(Marker.checkAndCreate()) + "!");
  }

  private static void serve(Store store) {
    Queries queries = new Queries(store);
    queries.subtractCounts();
    queries.countUnpaid("acme");
    queries.countRange(10);
    queries.selectOpen(7);
    queries.selectAll();
    queries.querySince(86_400_000L);
    queries.queryNamed("Oslo");
    queries.countNobody();
    queries.repeatQuery();
    queries.isRejected("bob");
    Commands commands = new Commands(store);
    commands.createOrder(10);
    commands.payOrder(5);
    commands.importOrder(new Order());
    commands.selectGiven(new Example());
    commands.shipOrder();
    commands.purgeOrders(3);
    Cache cache = new Cache(new Client());
    cache.readPackagePrivate();
    cache.readPrivate();
    cache.readAnonymous();
    cache.readLambda();
    Switch.turnOn();
    Fallbacks fallbacks = new Fallbacks(new Client());
    fallbacks.catchError();
    fallbacks.wrapError();
    fallbacks.diverge();
    Fallbacks.divergeInCommand(store);
    fallbacks.divergeWithSecret("Zq8-vL2xT9");
  }

  private static Object answer(Object proxy, Method method, Object[] arguments) {
    switch (method.getName()) {
      case "save":
        ((Order) arguments[0]).setId(77);
        return null;
      case "find":
        if ((Long) arguments[0] < 0) {
          throw new IllegalArgumentException("negative id");
        }
        return new Order();
      case "select":
        return ++selectCount == 1 ? 9 : selectCount == 2 ? 4 : 0;
      case "count":
        return 3;
      default:
        return method.getReturnType() == boolean.class ? (Object) false : (Object) 0;
    }
  }

  private static final class Generator extends ClassLoader {
    Generator() { super(Main.class.getClassLoader()); }

    Prices generate() throws Exception {
      byte[] bytes = Files.readAllBytes(Paths.get("proxy.bin"));
      return (Prices) defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
    }
  }
}
