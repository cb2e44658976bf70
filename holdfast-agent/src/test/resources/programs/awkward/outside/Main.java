package outside;

import awkward.Inputs;
import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.Callable;
import javax.servlet.http.HttpServletRequest;

public class Main {
  public static void main(String[] args) throws InterruptedException {
    // Calls off the main thread get a server's budget.
    Thread requests = new Thread(Main::callAll);
    requests.start();
    requests.join();
    System.exit(3);
  }

  static void callAll() {
    show(() -> Inputs.lambda(() -> "four"));
    show(
        () ->
            Inputs.anonymous(
                new Comparable<String>() {
                  @Override
                  public int compareTo(String other) {
                    return 1;
                  }
                }));
    show(() -> Inputs.enhanced(new Account$$EnhancerBySpringCGLIB$$1a2b()));
    show(() -> Inputs.line(new Inputs.Line()));
    int[] left = {2};
    Object rows =
        Proxy.newProxyInstance(
            Main.class.getClassLoader(),
            new Class<?>[] {ResultSet.class},
            (self, method, with) -> method.getName().equals("next") ? left[0]-- > 0 : (Object) 25);
    show(() -> Inputs.rows((ResultSet) rows));
    show(() -> Inputs.request(new Request()));
    List<String> shared = new ArrayList<>();
    show(() -> Inputs.twice(shared, shared));
    Inputs.Booking booking = new Inputs.Booking();
    booking.start = ZonedDateTime.parse("2031-03-04T05:06+01:00[Europe/Paris]");
    booking.made = new GregorianCalendar(2030, 1, 2);
    show(() -> Inputs.dates(booking));
    show(() -> Inputs.optional(new Inputs.Plugins()));
    show(() -> Inputs.identity(new Object()));
    show(() -> Inputs.touchy(new Inputs.Touchy()));
    show(() -> Inputs.nullField(new Inputs.Link()));
    show(() -> Inputs.constructInCase(1, true));
    show(() -> Inputs.constructInCase(2, true));
    show(Inputs.Overdrawn::new);
    show(() -> Inputs.lazy(new org.hibernate.collection.spi.PersistentBag()));
    show(() -> new Inputs.Exporter().export(4));
    show(() -> Inputs.grid(new int[120][240]));
    String clob = String.join("", Collections.nCopies(1 << 20, "lorem"));
    show(() -> Inputs.clob(new HashMap<>(Collections.singletonMap("contract", clob))));
    show(() -> Inputs.chain(chain()));
    show(() -> Inputs.recurse(0));
    show(() -> String.class.getDeclaredField("hash").getInt(""));
    show(() -> opens(String.class.getDeclaredField("hash")));
    show(() -> Inputs.class.getDeclaredMethods().length + Inputs.class.getDeclaredFields().length);
    show(Thread::activeCount);
  }

  static boolean opens(java.lang.reflect.Field field) {
    try {
      field.setAccessible(true);
      return true;
    } catch (RuntimeException closed) {
      return false;
    }
  }

  static Inputs.Link chain() {
    Inputs.Link first = null;
    for (int i = 0; i < 100_000; i++) {
      Inputs.Link link = new Inputs.Link();
      link.next = first;
      first = link;
    }
    return first;
  }

  static void show(Callable<Object> call) {
    try {
      System.out.println(call.call());
    } catch (NullPointerException | IllegalArgumentException e) {
      e.printStackTrace(System.out);
    } catch (Throwable e) {
      System.out.println(e.getClass());
    }
  }

  static class Request implements HttpServletRequest {
    @Override
    public String getHeader(String name) {
      return "Basic YW5uOm9wZW4tc2VzYW1l";
    }
  }
}

class Account$$EnhancerBySpringCGLIB$$1a2b extends Inputs.Account {
  @Override
  public int balance() {
    return 12;
  }
}
