package dev.holdfast.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WarmJvmTest extends WithCases {
  private static final String PROGRAM =
      """
      import java.io.*;
      import java.nio.file.*;
      import java.util.*;

      public class Main {
        static int runs;

        public static void main(String[] args) throws Exception {
          String order = Files.readAllLines(Paths.get(args[0])).get(0);
          System.out.println(++runs + " " + System.getProperty("mark") + " " + Locale.getDefault().getLanguage().equals("xx"));
          System.setProperty("mark", "set");
          Locale.setDefault(new Locale("xx"));
          switch (order) {
            case "exit": try { System.exit(259); } finally { System.out.println("finally"); } break;
            case "reference": ((java.util.function.IntConsumer) System::exit).accept(4); break;
            case "throw": throw new IllegalStateException("outer", new IOException("inner"));
            case "read": System.out.println(new Scanner(System.in).nextLine()); System.out.close(); break;
            case "write":
              System.out.println(new File("made").createNewFile() + " " + new File("made").getAbsolutePath());
              break;
            case "late":
              Thread main = Thread.currentThread();
              new Thread(() -> { while (main.isAlive()) { Thread.yield(); } System.err.println("late"); }).start();
              break;
            case "daemon": new Timer(true); break;
            case "hook": Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook"))); break;
            case "descriptor": new FileOutputStream(FileDescriptor.out).write('x'); break;
            case "reflect": System.class.getMethod("exit", int.class).invoke(null, 5); break;
            case "depth": System.out.println(new Throwable().getStackTrace().length); break;
            case "hang": Thread.sleep(600_000); break;
            default:
          }
        }
      }
      """;

  @TempDir static Path classes;

  @BeforeAll
  static void compile() throws IOException {
    Path source = Files.writeString(classes.resolve("Main.java"), PROGRAM);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "--release", "8", source.toString()))
        .isZero();
    Manifest manifest =
        new Manifest(
            new ByteArrayInputStream("Manifest-Version: 1.0\nMain-Class: Main\n".getBytes(UTF_8)));
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(classes.resolve("app.jar")), manifest)) {
      jar.putNextEntry(new JarEntry("Main.class"));
      Files.copy(classes.resolve("Main.class"), jar);
    }
  }

  static Stream<String> javaHomes() {
    return Stream.of(
        (System.getProperty("java.home")
                + ":"
                + System.getenv().getOrDefault("HOLDFAST_TEST_JDKS", ""))
            .split(":"));
  }

  private Golden onClassPath() {
    return golden("java -cp " + classes + " Main {}");
  }

  @ParameterizedTest
  @MethodSource("javaHomes")
  void aWarmCaseDoesWhatARealProcessDid(String javaHome) {
    List.of("plain", "exit", "reference", "throw", "read", "late")
        .forEach(order -> cases(order + ".txt", order));
    cases("read.txt.stdin", "typed\n", "g/write1.txt", "write", "g/write2.txt", "write");
    Golden golden = golden(javaHome + "/bin/java -jar " + classes.resolve("app.jar") + " {}");
    update(golden.fork(true));
    assertAllPass(run(golden.fork(false), null, 1), 8);
    assertThat(progress.toString(UTF_8)).contains("warm JVMs: 8 of 8");
  }

  @ParameterizedTest
  @CsvSource({"daemon,''", "hook,'hook\n'", "descriptor,x", "reflect,''", "depth,'1\n'"})
  void whatAWarmJvmCannotPromiseIsForked(String order, String output) {
    cases(
        "a.txt",
        order,
        "a.txt.out",
        "1 null false\n" + output,
        "b.txt",
        "plain",
        "b.txt.out",
        "1 null false\n");
    assertAllPass(run(onClassPath(), null, 1), 2);
    assertThat(progress.toString(UTF_8)).contains("warm JVMs: 1 of 2");
  }

  @Test
  void aMissingShutdownHookDoesNotPassUnseen() {
    cases("a.txt", "hook", "a.txt.out", "1 null false\n");
    assertThat(run(onClassPath(), null).succeeded()).isFalse();
  }

  @Test
  void updateWritesWhatARealProcessPrinted() throws IOException {
    cases("a.txt", "depth", "a.txt.out", "old\n");
    update(onClassPath());
    assertThat(read("a.txt.out")).isEqualTo("1 null false\n1\n");
  }

  @Test
  void jvmOptionsFork() {
    cases("a.txt", "plain", "a.txt.out", "1 given false\n");
    assertAllPass(run("java -Dmark=given -cp " + classes + " Main {}"), 1);
    assertThat(progress.toString(UTF_8)).contains("JVM options");
  }

  @Test
  void aHangTimesOut() {
    cases("a.txt", "hang", "a.txt.out", "");
    assertThat(lines(run(onClassPath().timeout(Duration.ofMillis(500)), null)))
        .containsExactly("FAIL a.txt: it timed out after 0.5 s");
  }
}
