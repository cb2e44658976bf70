package dev.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.holdfast.walk.browser.Chromium;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A walk or a replay that could not check the application exits with status 4. */
class InconclusiveWalkIT {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  @TempDir Path project;
  private final AtomicInteger writeCount = new AtomicInteger();
  private volatile String page =
      "<button onclick=\"fetch('/orders/1', {method: 'DELETE'})\">Cancel order</button>";

  @Test
  void aWriteNeedsConsentInAWalkAndInItsReplay() throws IOException {
    assumeTrue(Chromium.find(null).isPresent(), "There is no Chromium or Chrome on the PATH.");
    HttpServer server = startServer();
    String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    String finding;
    try {
      assertStatus(4, "--allow-writes", "walk", url, "--steps", "4", "--json", "walk.json");
      assertThat(readResult().path("summary").path("blockedRequests").asInt()).isPositive();
      assertThat(readResult().path("findings")).isEmpty();
      assertThat(writeCount).hasValue(0);

      assertStatus(
          1, "answered 500", "walk", url, "--steps=4", "--allow-writes", "--json=walk.json");
      finding = readResult().path("findings").path(0).path("replay").asText();
      writeCount.set(0);
      assertStatus(4, "Blocked 1 state-changing request", "replay", finding);
      assertThat(writeCount).hasValue(0);

      Files.writeString(project.resolve("holdfast.toml"), "walk.reset = 'true'");
      assertStatus(1, "answered 500", "replay", finding);
      assertThat(writeCount).hasValue(1);

      page = "<p>Under maintenance";
      assertStatus(4, "No step could be taken", "walk", url, "--steps", "2");
    } finally {
      server.stop(0);
    }
    assertStatus(4, "Cannot open " + url, "replay", finding);
  }

  @Test
  void aConsoleReplayNeedsItsPrompts() throws IOException {
    String[] walk = {"walk", "--steps=30", "--json=walk.json", "--", JAVA, "-cp", ".", "Main"};
    compileMain("if (ask(\"Command: \").equals(\"pay\")) throw new IllegalStateException();");
    assertStatus(1, "IllegalStateException", walk);
    String finding = readResult().path("findings").path(0).path("replay").asText();

    compileMain("ask(\"Command: \"); ask(\"Again? \");");
    assertStatus(0, "No longer happens", "replay", finding);

    compileMain("ask(\"User: \"); ask(\"Command: \");");
    assertStatus(4, "but the prompt is \"User:\"", "replay", finding);

    compileMain("");
    assertStatus(4, "read 0 of the 1 lines", "replay", finding);
    assertStatus(4, "No run read a line", walk);
  }

  private void assertStatus(int expectedStatus, String expectedText, String... arguments)
      throws IOException {
    Cli.Result result = Cli.run(project, arguments);
    assertThat(result.status()).as(result.out() + result.err()).isEqualTo(expectedStatus);
    assertThat(result.out()).contains(expectedText);
  }

  private JsonNode readResult() throws IOException {
    return new ObjectMapper().readTree(project.resolve("walk.json").toFile());
  }

  private void compileMain(String body) throws IOException {
    String source =
        """
        public class Main {
          static final java.util.Scanner IN = new java.util.Scanner(System.in);
          static String ask(String prompt) { System.out.print(prompt); return IN.nextLine(); }
          public static void main(String[] args) { %s }
        }
        """
            .formatted(body);
    Path file = Files.writeString(project.resolve("Main.java"), source);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", file.toString()))
        .isZero();
  }

  private HttpServer startServer() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          boolean isWrite = !exchange.getRequestMethod().equals("GET");
          writeCount.addAndGet(isWrite ? 1 : 0);
          byte[] body = page.getBytes(UTF_8);
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange.sendResponseHeaders(isWrite ? 500 : 200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    return server;
  }
}
