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
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WalkIT {
  @TempDir Path folder;

  private HttpServer server;
  private String url;
  private volatile UnaryOperator<String> edit = text -> text;

  @BeforeEach
  void serveTheRoomPlanner() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String name = exchange.getRequestURI().getPath().replaceAll("/$", "/index.html");
          byte[] body =
              edit.apply(Files.readString(Path.of("src/test/resources/walk/rooms" + name)))
                  .getBytes(UTF_8);
          exchange
              .getResponseHeaders()
              .add("Content-Type", name.endsWith(".js") ? "text/javascript" : "text/html");
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private static void assumeABrowser() {
    assumeTrue(Chromium.find(null).isPresent(), "There is no Chromium or Chrome on the PATH.");
  }

  @Test
  void findsShrinksReplaysAndExports() throws IOException {
    assumeABrowser();
    Cli.Result walk =
        Cli.run(folder, "walk", url, "--steps", "150", "--seed", "1", "--json", "walk.json");

    assertThat(walk.status()).as(walk.err()).isEqualTo(1);
    assertThat(walk.err()).contains("need your consent");
    // Which of the deeper bugs come up also depends on the browser's timing.
    assertThat(walk.out()).contains("BUG-A").containsPattern("BUG-[B-H]").doesNotContain("TRAP");
    JsonNode finding =
        new ObjectMapper()
            .readTree(folder.resolve("walk.json").toFile())
            .path("findings")
            .valueStream()
            .filter(found -> found.path("message").asText().contains("BUG-A"))
            .findFirst()
            .orElseThrow();
    assertThat(
            finding.path("steps").valueStream().map(step -> step.asText().replaceAll(" \\(.*", "")))
        .containsExactly("Click \"Floor plan\"", "Double-click \"Lift\"");
    assertThat(Path.of(finding.path("screenshot").asText())).isNotEmptyFile();
    String replay = finding.path("replay").asText();

    Cli.Result again = Cli.run(folder, "replay", replay);
    assertThat(again.status()).isEqualTo(1);
    assertThat(again.out()).contains("BUG-A");

    edit = text -> text.replace("console.warn", "\nconsole.log");
    Cli.Result fixed = Cli.run(folder, "replay", replay);
    assertThat(fixed.status()).isZero();
    assertThat(fixed.out()).contains("No longer happens");

    edit = text -> text.replace("Floor plan</button>", "Delete all</button>");
    Cli.Result gone = Cli.run(folder, "replay", replay);
    assertThat(gone.status()).isEqualTo(4);
    assertThat(gone.out()).contains("Step 1 cannot be taken", "The fault may remain");

    assertThat(Cli.run(folder, "replay", replay, "--playwright", "e2e").status()).isZero();
    assertThat(folder.resolve("e2e/BugATheLiftHasNoWalkTest.java"))
        .content()
        .contains(
            "page.frameLocator(\"#plan > iframe:nth-child(1)\").locator(\"#lift\").dblclick();");
  }

  @Test
  void aKilledWalkLeavesNoBrowserAndNoProfile() throws Exception {
    assumeABrowser();
    CountDownLatch asked = new CountDownLatch(1);
    edit =
        text -> {
          asked.countDown();
          return text;
        };
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    ProcessBuilder command = Cli.command(folder, "walk", url);
    command.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temporary);
    Process walk = command.start();
    List<ProcessHandle> family;
    try {
      assertThat(asked.await(1, TimeUnit.MINUTES)).isTrue();
      assertThat(temporary).isNotEmptyDirectory();
    } finally {
      family = walk.descendants().toList();
      walk.destroyForcibly();
    }

    try {
      for (int tries = 0; tries < 400 && family.stream().anyMatch(WalkIT::runs); tries++) {
        Thread.sleep(50);
      }
      assertThat(family).isNotEmpty().noneMatch(WalkIT::runs);
      assertThat(temporary).isEmptyDirectory();
    } finally {
      family.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** An ended process that nobody has collected counts as alive, but has no command. */
  private static boolean runs(ProcessHandle process) {
    return process.info().command().isPresent();
  }

  @Test
  void refusesAnotherHostBeforeLookingForABrowser() throws IOException {
    Files.writeString(folder.resolve("holdfast.toml"), "[walk]\nbrowser = \"no/such/browser\"\n");

    Cli.Result elsewhere = Cli.run(folder, "walk", "https://shop.invalid/");
    Cli.Result here = Cli.run(folder, "walk", url);

    assertThat(elsewhere.status()).isEqualTo(2);
    assertThat(elsewhere.err()).contains("--allow-host shop.invalid");
    assertThat(here.status()).isEqualTo(2);
    assertThat(here.err()).contains("There is no browser at no/such/browser");
  }

  @Test
  void rejectsAReplayFileOfAnotherVersion() throws IOException {
    Files.writeString(folder.resolve("new.json"), "{\"version\": 9, \"kind\": \"web\"}");

    Cli.Result result = Cli.run(folder, "replay", "new.json");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("has format 9");
  }
}
