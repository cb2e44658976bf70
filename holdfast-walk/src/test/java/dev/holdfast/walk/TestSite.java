package dev.holdfast.walk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.walk.browser.Chromium;
import dev.holdfast.walk.browser.Hosts;
import dev.holdfast.walk.browser.WriteConsent;
import dev.holdfast.walk.page.Driver;
import dev.holdfast.walk.page.Replies;
import dev.holdfast.walk.page.Site;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** A server on this machine with pages that a test writes, and a browser to open them in. */
public final class TestSite implements Closeable {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final Map<String, Supplier<String>> pages =
      new java.util.concurrent.ConcurrentHashMap<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();

  public TestSite() throws IOException {
    assumeTrue(Chromium.find(null).isPresent(), "There is no Chromium or Chrome on the PATH.");
    server.createContext("/", this::answer);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + port() + "/";
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public void put(String path, String html) {
    pages.put(path, () -> html);
  }

  public void put(String path, Supplier<String> html) {
    pages.put(path, html);
  }

  /** Each as its method, host and path. */
  public List<String> requests() {
    return requests;
  }

  public Driver driver(Path folder, Replies replies, String... allowedHosts) throws IOException {
    WriteConsent consent = new WriteConsent(List.of(Hosts.parseOrigin(url())), blocked -> false);
    return createDriver(folder, replies, consent, allowedHosts);
  }

  public Driver createDriver(
      Path folder, Replies replies, WriteConsent consent, String... allowedHosts)
      throws IOException {
    Hosts hosts = new Hosts(List.of(allowedHosts));
    WalkSettings settings = WalkSettings.from(Settings.find(folder));
    return new Driver(
        new Site(
            hosts.admit(url()),
            hosts,
            consent,
            settings,
            folder,
            Instant.parse("2030-01-31T09:00:00Z"),
            replies,
            SecretMasker.of(Settings.find(folder))::mask,
            false));
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    requests.add(
        exchange.getRequestMethod()
            + " "
            + exchange.getRequestHeaders().getFirst("Host").replaceAll(":.*", "")
            + path);
    byte[] body = pages.getOrDefault(path, () -> "missing").get().getBytes(UTF_8);
    if (path.startsWith("/moved/")) {
      exchange.getResponseHeaders().add("Location", path.substring("/moved".length()));
      exchange.sendResponseHeaders(302, -1);
      exchange.close();
      return;
    }
    exchange
        .getResponseHeaders()
        .add("Content-Type", path.endsWith(".js") ? "text/javascript" : "text/html; charset=utf-8");
    exchange.sendResponseHeaders(
        path.startsWith("/broken") ? 503 : pages.containsKey(path) ? 200 : 404, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
