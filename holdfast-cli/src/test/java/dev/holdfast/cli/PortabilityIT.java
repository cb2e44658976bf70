package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A written test must pass on a colleague's machine too. */
@Tag("slow")
class PortabilityIT {
  private static final String SHELF =
      """
      package shop;
      import java.io.File;
      public class Shelf extends java.util.zip.ZipEntry {
        private int boxes;
        public Shelf(String name) { super(name); }
        public void add(int more) { boxes += more; }
        public String label() { return getName() + ":" + boxes; }
        public static String pathOf(String url) { return url.substring("file:".length()); }
        public static String whereIs(String name) { return new File(name).getAbsolutePath(); }
        enum Size { S, L }
        public static String sizes() {
          StringBuilder all = new StringBuilder();
          for (Size size : new java.util.HashSet<>(java.util.Arrays.asList(Size.values()))) all.append(size);
          return all.toString();
        }
        public static String origin() { return Shelf.class.getResource("Shelf.class").toString(); }
      }
      """;

  private static final String MAIN =
      """
      package app;
      import shop.Shelf;
      public class Main {
        public static void main(String[] args) {
          Shelf shelf = new Shelf("top");
          shelf.add(3);
          Shelf.sizes();
          System.out.println(shelf.label() + Shelf.origin() + Shelf.pathOf("file:" + Shelf.whereIs("stock.txt")));
        }
      }
      """;

  @Test
  void noTestRestsOnThisMachinesFoldersOrOnHashOrder(@TempDir Path root) throws IOException {
    Workspace user = new Workspace(root);
    user.compile("classes", Map.of("shop/Shelf.java", SHELF, "app/Main.java", MAIN));

    Cli.Result recorded = user.holdfast("record --include shop -- java -cp classes app.Main");

    assertThat(String.join("", user.filesIn("src/test").values()))
        .contains(
            "Shelf.pathOf(\"file:/project/stock.txt\")", "assertEquals(\"top:3\", shelf.label());")
        .doesNotContain(root.toString(), "sizes()");
    assertThat(recorded.err())
        .as("found before verifying, which could miss it")
        .doesNotContain("AssertionFailedError");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "DEPTH.set(new int[1]);"})
  void noTestLeavesAThreadLocalToTheNext(String initializer, @TempDir Path root)
      throws IOException {
    String main =
        """
        package shop;
        public class Session {
          private static final ThreadLocal<int[]> DEPTH = new ThreadLocal<>();
          static { %s }
          public static boolean enter() {
            if (DEPTH.get() == null) DEPTH.set(new int[1]);
            return ++DEPTH.get()[0] > 0;
          }
          public static void main(String[] args) { enter(); }
        }
        """;
    Workspace user = new Workspace(root);
    user.compile("classes", Map.of("shop/Session.java", main.replace("%s", initializer)));

    user.holdfast("record --include shop.Session#enter -- java -cp classes shop.Session");

    assertThat(String.join("", user.filesIn("src/test").values()))
        .contains("statics.keep(Session.class);", "assertTrue(Session.enter());");
  }

  @Test
  void noSearchedTestRestsOnAMockitoReleaseOrOnTheWorkersJvm(@TempDir Path root)
      throws IOException {
    String desk =
        """
        package shop;
        public class Desk {
          public abstract static class Note { public abstract String text(); public final int lines() { return 7; } }
          public interface Courier { java.util.concurrent.Future<String> send(); boolean isBusy(); }
          private static final boolean HEADLESS = Boolean.getBoolean("java.awt.headless");
          public static int linesOf(Note note) { return note.lines(); }
          public static boolean isLost(Courier courier) { return courier.send() == null; }
          public static boolean isLong() { return new StringBuilder().append(new int[0]).length() > 3; }
          public static int threads() { return Thread.getAllStackTraces().size(); }
          public static boolean isHeadless() { return HEADLESS; }
          public static int twice(int n) { return n * 2; }
        }
        """;
    Workspace user = new Workspace(root);
    user.compile("classes", Map.of("shop/Desk.java", desk));

    user.holdfast("explore -cp classes --include shop --jobs 1 --steps 3000");

    String tests = String.join("", user.filesIn("src/test").values());
    assertThat(tests)
        .contains("Desk.twice(")
        .doesNotContain("linesOf(", "isLong(", "threads(", "assertTrue(Desk.isHeadless(");
    assertThat(tests.split("@Test"))
        .filteredOn(test -> test.contains("Desk.isLost("))
        .allMatch(test -> test.contains("send()"));
  }

  @Test
  void aMainThatFailsOnlyInItsReplayIsNotPinnedAsFailing(@TempDir Path root) throws IOException {
    String main =
        """
        package shop;
        public class Main {
          public static void main(String[] args) {
            System.out.println(twice(2));
            if (Main.class.getClassLoader() != ClassLoader.getSystemClassLoader()) throw new IllegalStateException();
          }
          static int twice(int n) { return n * 2; }
        }
        """;
    Workspace user = new Workspace(root);
    user.compile("classes", Map.of("shop/Main.java", main));

    user.holdfast("record --include shop -- java -cp classes shop.Main");

    assertThat(String.join("", user.filesIn("src/test").values()))
        .contains("Main.twice(2)")
        .doesNotContain("IllegalStateException");
  }
}
