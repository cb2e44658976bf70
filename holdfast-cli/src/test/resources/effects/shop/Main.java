package shop;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.Connection;
import java.sql.DriverManager;

/** Uses each effect once. The argument is a folder outside the working folder. */
public final class Main {
  public static void main(String[] arguments) throws Exception {
    Files.write(Paths.get("orders.csv"), "tea,2\nrye,3\n".getBytes(StandardCharsets.UTF_8));
    Files.write(Paths.get(arguments[0], "old.log"), new byte[] {'x'});
    Tickets.next();
    Tickets.next();
    Greeter.greet("Ann");
    Reports.summarize("orders.csv");
    Reports.archive(Paths.get(arguments[0], "old.log").toString());
    Billing.dueDate();
    Billing.stamp();
    Billing.waitForBank();
    Plain.twice(21);
    Dice.roll();
    Dice.token();
    Setup.mode();
    Setup.region();
    Setup.price(2.5);
    Setup.hourOf(0);
    Setup.encodedLength("\u00e9");
    Menu.askName();
    useServices();
  }

  private static void useServices() throws Exception {
    InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpServer server = HttpServer.create(loopback, 0);
    server.createContext(
        "/rate",
        exchange -> {
          exchange.sendResponseHeaders(200, 2);
          exchange.getResponseBody().write(new byte[] {'1', '2'});
          exchange.close();
        });
    server.start();
    try (Connection setUp = DriverManager.getConnection(Stock.URL)) {
      setUp.createStatement().execute("CREATE TABLE stock AS SELECT 'tea' AS name, 5 AS amount");
      Stock.sell("tea");
      Rates.convert("http://127.0.0.1:" + server.getAddress().getPort(), 3);
    } finally {
      server.stop(0);
    }
  }
}
