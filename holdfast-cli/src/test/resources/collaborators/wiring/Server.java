package wiring;

import bank.Gateway;
import bank.RemoteLedger;
import bank.Request;
import bank.SmtpMail;
import bank.Transactions;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.function.Supplier;
import org.apache.log4j.Log;
import shop.Books;
import shop.Checkout;
import shop.Counter;
import shop.Login;
import shop.Order;
import shop.Orders;

/** Stands for a container: it wires proxies into fields, and serves on a thread of its own. */
public class Server {
  public static void main(String[] arguments) throws Exception {
    Log.quiet = true;
    new ServerSocket().close();
    Checkout checkout = new Checkout();
    set(checkout, "gateway", proxy(Gateway.class, (self, method, given) ->
        method.getName().equals("refund") ? (Object) true : (Object) method.getName().length()));
    set(checkout, "transactions", proxy(Transactions.class, (self, method, given) ->
        ((Supplier<?>) given[0]).get()));
    set(checkout, "orders", proxy(Orders.class, (self, method, given) -> {
      ((Order) given[0]).setId(77);
      return null;
    }));
    set(checkout, "mail", new SmtpMail());
    inThread(() -> serve(checkout));
  }

  private static void serve(Checkout checkout) {
    checkout.cancel("ada", 250);
    checkout.place(30);
    checkout.thank("Ada");
    checkout.warn(40);
    checkout.settle("ada");
    checkout.credit("ada");
    checkout.fee(3);

    Login login = new Login(new SmtpMail(), "field-Kq7rT2");
    login.forward(proxy(Request.class, (self, method, given) -> "header-Vb4nM8"));
    login.remind();
    login.link("reset");
    login.receipt("card 4532015112830366 of grace.hopper@navy.test");

    Books books = new Books();
    books.postBoth(new RemoteLedger(), new ArrayList<>(), new ArrayList<>());
    books.postAndClear(new RemoteLedger());
    books.tagTwice(new RemoteLedger());
    books.totalOrNone(new RemoteLedger());

    Counter counter = new Counter();
    counter.raced(proxy(Gateway.class, (self, method, given) -> {
      inThread(counter::bump);
      return 0;
    }));
  }

  private static void inThread(Runnable work) throws InterruptedException {
    Thread thread = new Thread(work);
    thread.start();
    thread.join();
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static void set(Object bean, String name, Object value) throws Exception {
    Field field = bean.getClass().getDeclaredField(name);
    field.setAccessible(true);
    field.set(bean, value);
  }
}
