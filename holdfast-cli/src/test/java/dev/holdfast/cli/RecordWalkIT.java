package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.holdfast.walk.browser.Chromium;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordWalkIT {
  @Test
  void writesTestsOfAWalkedServerThatIsKeptFromOtherHosts(@TempDir Path folder) throws IOException {
    assumeTrue(Chromium.find(null).isPresent(), "There is no Chromium or Chrome on the PATH.");
    assumeTrue(
        System.getProperty("os.name").equals("Linux"), "Only Linux answers on all of 127/8.");
    javax.tools.ToolProvider.getSystemJavaCompiler()
        .run(
            null,
            null,
            null,
            "-d",
            folder.resolve("classes").toString(),
            "src/test/resources/walk/TipServer.java");
    int port;
    try (ServerSocket free = new ServerSocket(0)) {
      port = free.getLocalPort();
    }

    Cli.Result result;
    try (ServerSocket named = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.2"));
        ServerSocket other =
            new ServerSocket(named.getLocalPort(), 1, InetAddress.getByName("127.0.0.3"))) {
      result =
          Cli.run(
              folder,
              "record",
              "--include",
              "tips.Tips",
              "--walk",
              "http://127.0.0.1:" + port + "/",
              "--walk-steps",
              "20",
              "--allow-host",
              "127.0.0.2",
              "--",
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-cp",
              "classes",
              "tips.TipServer",
              "" + port,
              "" + other.getLocalPort(),
              "127.0.0.2",
              "127.0.0.3",
              "other.localhost");
    }

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out().lines())
        .containsExactly(
            "reached 127.0.0.2",
            "ConnectException 127.0.0.3",
            "UnknownHostException other.localhost");
    assertThat(result.err()).contains("--allow-host 127.0.0.3");
    try (Stream<Path> tests = Files.list(folder.resolve("src/test/java/tips"))) {
      assertThat(tests.findFirst().orElseThrow()).content().contains("Tips.tipFor(");
    }
    assertThat(Cli.run(folder, "why", "TipServer.java:42").out())
        .contains("Walks that reach it:\n  http://127.0.0.1:");
  }
}
