package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import dev.holdfast.core.layout.Seal;
import dev.holdfast.walk.browser.Chromium;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A project with every stored format at version 1. Each command also reads its settings file. */
class StoredProjectIT {
  private static final Path FIXTURE = Path.of("src/test/resources/stored/1/depot");

  @TempDir Path directory;
  private Workspace workspace;

  @BeforeEach
  void copyProject() throws IOException {
    workspace = new Workspace(directory);
    try (Stream<Path> files = Files.walk(FIXTURE)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = FIXTURE.relativize(file).toString().replaceFirst("^work", ".holdfast");
        Path copy = directory.resolve(name);
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
        if (name.startsWith("src")) {
          // The report takes a source file that is newer than its facts for an edited one.
          Files.setLastModifiedTime(copy, FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
        }
        if (name.startsWith(".holdfast/findings")) {
          Files.writeString(
              copy,
              Files.readString(copy)
                  .replace("/elsewhere/jdk", Workspace.JDK.toString())
                  .replace("/elsewhere/depot", directory.toString()));
        }
      }
    }
  }

  @Test
  void writtenTestsPassWithTheirStateAndFixtureFiles() throws IOException {
    Cli.Result result = workspace.holdfast("check --json check-results.json");

    assertThat(result.out()).as(result.err()).contains("10 passed, 0 failed");
    assertThat(result.status()).isZero();
    assertThat(workspace.filesIn("src/test/java").values())
        .hasSize(2)
        .allMatch(source -> Seal.open(source).isPresent());
  }

  @Test
  void recordingGivesTheTestThatNeedsAStateFile() throws IOException {
    Cli.Result result =
        workspace.holdfast(
            "generate --no-variations --out new --class-path depot.jar --java " + Workspace.JDK);

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(workspace.filesIn("new/java").get("depot/LedgerTest.java"))
        .contains("100.50 362", "Optional[0.25] 490");
  }

  @ParameterizedTest
  @CsvSource({
    "crash-bfc426c8.json, StringIndexOutOfBoundsException",
    "diff-0db4c1db.json, Freight.computeFee(31)",
    "illegalstateexception-in-prompt-main-c6a99e4e.json, the door is open"
  })
  void findingReplays(String fileName, String expectedText) {
    Cli.Result result = workspace.holdfast("replay .holdfast/findings/" + fileName);

    assertThat(result.out()).as(result.err()).contains(expectedText);
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void webFindingReplaysWithRecordedReplies() throws IOException {
    assumeTrue(Chromium.find(null).isPresent(), "There is no Chromium or Chrome on the PATH.");
    byte[] page = Files.readAllBytes(directory.resolve("site/index.html"));
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    // The page is the response to every path, so stock.json can only come from the recorded
    // replies.
    server.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, page.length);
          exchange.getResponseBody().write(page);
          exchange.close();
        });
    server.start();
    try {
      Cli.Result result =
          workspace.holdfast(
              "replay .holdfast/findings/out-of-stock-d9f69f12.json --play-replies replies.json"
                  + " --url http://127.0.0.1:%d/".formatted(server.getAddress().getPort()));

      assertThat(result.out()).as(result.err()).contains("Out of stock");
      assertThat(result.status()).isEqualTo(1);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void reportDataOpensWhole() throws IOException {
    Cli.Result why = workspace.holdfast("why Freight.java:9");
    Cli.Result report = workspace.holdfast("report");

    assertThat(why.out())
        .as(why.err())
        .contains(
            "Pinned.",
            "computeFeeReturns900 (catches 4)",
            "computeFeeReturns450For30 (catches 1)",
            "(12) returns 450");
    assertThat(report.out() + report.err())
        .contains("Lines of code: 70. Pinned: 7. Tested: 7. Reached, not asserted: 4.")
        .doesNotContain("left out");
    assertThat(readEmbeddedData(directory.resolve(".holdfast/report.html")))
        .contains("Out of stock", "+tea", "depot.Prompt");
  }

  @Test
  void shardOfAnotherReleaseIsRefusedByName() {
    Cli.Result result = workspace.holdfast("merge");

    assertThat(result.err()).contains("explore-1-of-1.shard", "version");
    assertThat(result.status()).isEqualTo(2);
  }

  private static String readEmbeddedData(Path report) throws IOException {
    StringBuilder data = new StringBuilder();
    Matcher part = Pattern.compile("application/gzip\">([^<]+)").matcher(Files.readString(report));
    while (part.find()) {
      byte[] compressed = Base64.getDecoder().decode(part.group(1));
      try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(compressed))) {
        data.append(new String(in.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    return data.toString();
  }
}
