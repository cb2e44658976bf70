package sample.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Hub;
import dev.holdfast.runtime.tape.Noting;
import dev.holdfast.runtime.tape.Player;
import dev.holdfast.runtime.tape.Source;
import dev.holdfast.runtime.tape.TapeAgent;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class NotedHttpTest {
  @BeforeAll
  static void attach() {
    TapeAgent.ensureInstalled();
  }

  @Test
  void whatAServerSaidPlaysBackOnceItIsGone() throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("X-Rate", "7");
          exchange.sendResponseHeaders(exchange.getRequestMethod().equals("POST") ? 409 : 200, 2);
          exchange.getResponseBody().write("hi".getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/rate");
    Noting noting = new Noting(Source.LIVE);
    String live;
    try {
      live = fetch(address, noting);
    } finally {
      server.stop(0);
    }

    Player player =
        new Player(noting.since(0).stream().map(Answer::toCall).map(Answer::of).toList());

    assertThat(fetch(address, player)).isEqualTo(live).isEqualTo("409 7 hi 200 hi");
    assertThat(player.sent()).containsExactly("POST " + address + " x");
  }

  private static String fetch(URI address, Source source) throws Exception {
    Hub.use(source);
    try {
      HttpURLConnection post = (HttpURLConnection) address.toURL().openConnection();
      post.setDoOutput(true);
      post.getOutputStream().write('x');
      String head = post.getResponseCode() + " " + post.getHeaderField("X-Rate");
      String error = new String(post.getErrorStream().readAllBytes(), UTF_8);
      HttpResponse<String> got =
          HttpClient.newHttpClient()
              .send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString());
      return head + " " + error + " " + got.statusCode() + " " + got.body();
    } finally {
      Hub.use(null);
    }
  }
}
