package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.workers.Installation;
import dev.holdfast.worker.protocol.Framework;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recorded tests pass on a colleague's machine: other line ends, lint, order and parallelism. */
class GeneratedTestPortabilityIT {
  private static final String PRINTER =
      """
      package shop;
      import java.nio.file.*;
      import java.util.*;
      import java.util.function.Supplier;
      public class Printer {
        private static final Supplier<UUID> IDS = UUID::randomUUID;
        public static String createId() { return "id-" + IDS.get(); }
        public static int addOne(int value) { return value + 1; }
        public static String formatTotal(int total) { return String.format("total%n%d", total); }
        public static String formatMixed() { return String.format("a%nb\\nc"); }
        public static Object formatObject() { return String.format("object%n"); }
        public static List<String> formatList() { return Arrays.asList(String.format("x%n"), "y"); }
        public static String formatFixed() { return "always\\n"; }
        public static int countLines(String text) { return text.split(System.lineSeparator()).length; }
        public static int hashFile(String name) throws Exception { return Arrays.hashCode(Files.readAllBytes(Paths.get(name))); }
        public static int hashWindowsFile() throws Exception { return hashFile("windows.txt") + 1; }
        public static int hashMixedFile() throws Exception { return hashFile("mixed.txt") + 2; }
        public static void printSlowly(String line) {
          java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
          System.out.println(line);
        }
        public static int getRate(old.Legacy legacy) { return legacy.rate; }
      }
      """;

  private static final String FORM =
      """
      package shop;
      import java.util.Scanner;
      public class Form {
        static class Input { static Scanner scanner = new Scanner(System.in, "UTF-8").useDelimiter("[;\\n]"); }
        public static String askNames() { return Input.scanner.next() + " and " + Input.scanner.next(); }
      }
      """;

  private static final String MAIN =
      """
      package app;
      import shop.Printer;
      public class Main {
        public static void main(String[] arguments) throws Exception {
          System.setIn(new java.io.ByteArrayInputStream("Ada;Bob\\n".getBytes("UTF-8")));
          shop.Form.askNames();
          Printer.printSlowly("one");
          Printer.addOne(1);
          Printer.hashFile("unix.txt");
          if (arguments.length > 0) return;
          Printer.createId();
          Printer.formatTotal(4);
          Printer.formatMixed();
          Printer.formatObject();
          Printer.formatList();
          Printer.formatFixed();
          Printer.countLines(String.format("a%nb"));
          Printer.hashWindowsFile();
          Printer.hashMixedFile();
          Printer.getRate(new old.Legacy());
        }
      }
      """;

  /** A user's own test, which prints and reads a real file while the written ones run. */
  private static final String NEIGHBOR =
      """
      package shop;
      import org.junit.runner.*;
      public class NeighborTest {
        @org.junit.Test public void printsAndReads() throws Exception {
          for (int i = 0; i < 400; i++) {
            System.out.println("noise");
            org.junit.Assert.assertTrue(new java.io.File("windows.txt").exists());
            Thread.sleep(3);
          }
        }
        public static void main(String[] arguments) {
          // A user's test has initialized the static reader, and has read to its end.
          System.setIn(new java.io.ByteArrayInputStream(new byte[0]));
          Form.Input.scanner.hasNext();
          Result result = JUnitCore.runClasses(new org.junit.experimental.ParallelComputer(true, true), NeighborTest.class, PrinterTest.class, FormTest.class);
          System.err.println("ran " + result.getRunCount() + ", failed " + result.getFailures());
        }
      }
      """;

  @TempDir Path directory;

  private Workspace createWorkspace() throws IOException {
    Workspace workspace = new Workspace(directory);
    workspace.compile(
        "classes",
        Map.of(
            "shop/Printer.java",
            PRINTER,
            "shop/Form.java",
            FORM,
            "app/Main.java",
            MAIN,
            "old/Legacy.java",
            "package old; public class Legacy { public int rate = 16; @Deprecated public Legacy() {} }"));
    workspace.write("unix.txt", "a line\n".repeat(200));
    workspace.write("windows.txt", "a line\r\n".repeat(200));
    workspace.write("mixed.txt", "a line\r\nanother\n".repeat(100));
    return workspace;
  }

  @Test
  void junit5TestsSurviveCrlfLintAndParallelExecution() throws IOException {
    Workspace workspace = createWorkspace();

    Cli.Result recorded =
        workspace.holdfast("record --include shop --no-variations -- java -cp classes app.Main");

    assertThat(workspace.testsOnOneLine())
        .as(recorded.out() + recorded.err())
        .contains(
            "@Isolated class PrinterTest",
            "Printer.createId()",
            "assertEquals(\"total\\n4\", Printer.formatTotal(4).replace(System.lineSeparator(), \"\\n\"))",
            "Printer.formatMixed().replace(",
            "assertEquals(\"object\\n\".replace(\"\\n\", System.lineSeparator()), Printer.formatObject())",
            "Printer.formatList()",
            "assertEquals(\"always\\n\", Printer.formatFixed())",
            "Printer.countLines(\"a\\nb\".replace(",
            "Printer.hashWindowsFile()",
            "Printer.hashMixedFile()",
            "@SuppressWarnings(\"deprecation\")");
    for (Map.Entry<String, String> file : workspace.filesIn("src/test").entrySet()) {
      // What Git does to a file that is committed and checked out with core.autocrlf=true.
      workspace.write("src/test/" + file.getKey(), file.getValue().replaceAll("\r?\n", "\r\n"));
    }
    String program =
        directory.resolve("classes") + File.pathSeparator + directory.resolve("src/test/resources");
    WrittenTests tests =
        WrittenTests.compile(
            workspace, "shop", program, "-Xlint:all,-options,-path,-classfile", "-Werror");
    assertThat(
            tests.run(
                Workspace.JDK,
                program,
                "-Dline.separator=\r\n",
                "-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$MethodName",
                "-Djunit.jupiter.execution.parallel.enabled=true",
                "-Djunit.jupiter.execution.parallel.mode.default=concurrent"))
        .hasSizeGreaterThanOrEqualTo(13)
        .allMatch(line -> line.startsWith("SUCCESSFUL"));

    Map<String, String> checkedOut = workspace.filesIn("src/test");
    Cli.Result regenerated = workspace.holdfast("generate --no-variations");
    assertThat(regenerated.out()).doesNotContain("edited");
    assertThat(workspace.filesIn("src/test")).isEqualTo(checkedOut);
  }

  @Test
  void junit4TestsPassInParallelWithEachOtherAndWithAUsersTest() throws IOException {
    Workspace workspace = createWorkspace();
    workspace.holdfast(
        "record --include shop --no-variations --framework junit4 -- java -cp classes app.Main few");
    Installation installation = Installation.at(Path.of("target/holdfast"));
    String classPath =
        Stream.of(
                installation.runtimeJars(),
                installation.testLibraries(Framework.JUNIT4),
                List.of(
                    directory.resolve("classes"),
                    directory.resolve("src/test/resources"),
                    directory.resolve("tests")))
            .flatMap(List::stream)
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    Map<String, String> sources = workspace.filesIn("src/test/java");
    sources.put("shop/NeighborTest.java", NEIGHBOR);
    workspace.compile("tests", sources, "-cp", classPath);

    Cli.Result result =
        Cli.run(
            new ProcessBuilder(Workspace.JAVA, "-cp", classPath, "shop.NeighborTest")
                .directory(directory.toFile()));

    assertThat(result.err()).as(workspace.testsOnOneLine()).contains("ran 5, failed []");
  }
}
