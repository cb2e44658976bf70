package dev.holdfast.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A case's effects outside its scratch directory happen once, although warm JVMs are enabled. */
class SideEffectsTest extends WithCases {
  private static final String PROGRAM =
      """
      import java.io.*;
      import java.nio.file.*;
      public class Main {
        static void append(String name) throws IOException {
          try (Writer writer = new FileWriter(name, true)) { writer.write("x"); }
        }
        public static void main(String[] args) throws Exception {
          String[] words = Files.readAllLines(Paths.get(args[0])).get(0).split(" ", 2);
          switch (words[0]) {
            case "append": append(words[1]); break;
            case "link": append("../counter"); break;
            case "retry":
              while (true) { try { append(words[1]); break; } catch (Throwable denied) { } }
              break;
            case "hook": append(words[1]); Runtime.getRuntime().addShutdownHook(new Thread()); break;
            case "http": new java.net.URL(words[1]).openStream().close(); return;
            case "pipe": System.out.println(new BufferedReader(new FileReader(words[1])).readLine()); return;
            default:
          }
          System.out.println(new File(words[1]).length());
        }
      }
      """;

  @TempDir static Path classes;

  @BeforeAll
  static void compileProgram() throws IOException {
    Path source = Files.writeString(classes.resolve("Main.java"), PROGRAM);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
  }

  private Golden createGolden() {
    return golden("java -cp " + classes + " Main {}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "link", "retry", "hook"})
  void reportsTheOnlyRunOfAFailingCase(String mode) {
    Path counter = project.resolve("counter");
    cases("../counter", "", "a.txt", mode + " " + counter, "a.txt.out", "2\n");

    assertThat(run(createGolden(), null).results().get(0).detail()).contains("-2\n+1");
    assertThat(counter).hasContent("x");
  }

  @Test
  void updateWritesTheOutputOfTheOnlyRun() throws IOException {
    Path counter = project.resolve("counter");
    cases("a.txt", "append " + counter, "a.txt.out", "old\n");

    assertAllPass(update(createGolden()), 1);
    assertThat(read("a.txt.out")).isEqualTo("1\n");
    assertThat(counter).hasContent("x");
  }

  @Test
  void sendsARequestOnce() throws IOException {
    AtomicInteger requestCount = new AtomicInteger();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requestCount.incrementAndGet();
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
      cases("a.txt", "http " + url, "a.txt.out", "other\n");
      assertThat(run(createGolden(), null).failed()).isTrue();
    } finally {
      server.stop(0);
    }
    assertThat(requestCount).hasValue(1);
  }

  @Test
  void readsAPipeOnce() throws Exception {
    Path pipe = project.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Process writer = new ProcessBuilder("sh", "-c", "echo first > \"$0\"", pipe.toString()).start();
    try {
      cases("a.txt", "pipe " + pipe, "a.txt.out", "other\n");
      assertThat(run(createGolden(), null).results().get(0).detail()).contains("+first");
    } finally {
      writer.destroyForcibly();
    }
  }

  @Test
  void readingOutsideTheScratchDirectoryStaysWarm() {
    cases("../data", "abc", "a.txt", "pipe " + project.resolve("data"), "a.txt.out", "abc\n");

    assertAllPass(run(createGolden(), null), 1);
    assertThat(progress.toString(UTF_8)).contains("warm JVMs: 1 of 1");
  }
}
