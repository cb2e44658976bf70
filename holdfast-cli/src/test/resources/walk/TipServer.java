package tips;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;

/** Serves a tip calculator, and at start tries to reach the hosts named after its port. */
public class TipServer {
  public static void main(String[] args) throws IOException {
    for (int i = 2; i < args.length; i++) {
      try (Socket socket = new Socket(args[i], Integer.parseInt(args[1]))) {
        System.out.println("reached " + args[i]);
      } catch (IOException e) {
        System.out.println(e.getClass().getSimpleName() + " " + args[i]);
      }
    }
    HttpServer server =
        HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(args[0])), 0);
    server.createContext(
        "/",
        exchange -> {
          String query = String.valueOf(exchange.getRequestURI().getQuery());
          String tip =
              query.matches("bill=\\d{1,6}")
                  ? "Tip: " + Tips.tipFor(Integer.parseInt(query.substring(5)))
                  : "";
          byte[] page =
              ("<form><input name=bill type=number min=1 max=200><button>Tip</button></form>" + tip)
                  .getBytes("UTF-8");
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, page.length);
          exchange.getResponseBody().write(page);
          exchange.close();
        });
    server.start();
  }
}

class Tips {
  static int tipFor(int bill) {
    return bill < 20 ? 2 : bill / 10;
  }
}
