package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests that `record` adds near the calls that ran. */
class VariationsIT {
  private static final String FARES =
      """
      package shop;
      public class Fares {
        public static int of(int age, String card) {
          if (age < 12) return 0;
          return card.equals("gold") ? 150 : 300;
        }
        public static int refund(int days) { return days > 30 ? 0 : 100; }
      }
      """;

  private static final String MAIN =
      """
      package app;
      public class Main {
        public static void main(String[] args) { System.out.println(shop.Fares.of(40, "none")); }
      }
      """;

  @Test
  void theyTakeTheOtherSideOfConditionsInTheMethodsThatRan(@TempDir Path root) throws IOException {
    Workspace user = new Workspace(root);
    user.compile("classes", Map.of("shop/Fares.java", FARES, "app/Main.java", MAIN));

    Cli.Result recorded =
        user.holdfast("record --include shop --out varied --jobs 2 -- java -cp classes app.Main");
    user.holdfast("generate --out again --jobs 1");
    user.holdfast("generate --out real --no-variations");

    assertThat(recorded.err()).contains("Tests that vary a recorded call");
    assertThat(String.join("", user.filesIn("varied").values()))
        .contains(
            "assertEquals(300, Fares.of(40, \"none\"));",
            "assertEquals(0, Fares.of(",
            "Fares.of(12, ",
            "\"gold\"")
        .doesNotContain("refund");
    assertThat(user.filesIn("again")).isEqualTo(user.filesIn("varied"));
    assertThat(String.join("", user.filesIn("real").values())).containsOnlyOnce("Fares.of(");
  }

  @Test
  void whatOneTestChangesInStaticFieldsDoesNotReachTheNext(@TempDir Path root) throws IOException {
    String rates =
        """
        package shop;
        public class Rates {
          private static final java.util.Map<String, Rates> KNOWN = new java.util.HashMap<>();
          private int percent = 19;
          private static Rates of(String name) { return KNOWN.computeIfAbsent(name, none -> new Rates()); }
          public static int raise(String name) { return ++of(name).percent; }
        }
        """;
    String serials =
        """
        package shop;
        public class Serials {
          private static int next;
          private static void skipTo(int serial) { next = serial; }
          public static int take() { return next > 40 ? -next++ : next++; }
          public static int upcoming() { return next + 100; }
          public static void run() { skipTo(41); take(); skipTo(0); upcoming(); }
        }
        """;
    String corner =
        """
        package shop;
        public class Corner extends java.awt.Point {
          private static final Corner ORIGIN = new Corner();
          public static int shift() { ORIGIN.translate(1, 0); return ORIGIN.x; }
        }
        """;
    Workspace user = new Workspace(root);
    String main =
        MAIN.replace(
            "System.out.println(shop.Fares.of(40, \"none\"));",
            "shop.Rates.raise(\"vat\"); shop.Corner.shift(); shop.Serials.run();");
    user.compile(
        "classes",
        Map.of(
            "shop/Rates.java",
            rates,
            "shop/Corner.java",
            corner,
            "shop/Serials.java",
            serials,
            "app/Main.java",
            main));

    user.holdfast(
        "record --include shop --exclude shop.Serials#run --no-variations -- java -cp classes app.Main");

    assertThat(String.join("", user.filesIn("src/test").values()))
        .contains(
            "statics.keep(Rates.class);",
            "assertEquals(20, Rates.raise(\"vat\"));",
            "statics.keep(Corner.class);",
            "assertEquals(1, Corner.shift());",
            "statics.set(Serials.class, \"next\", 41);",
            "assertEquals(100, Serials.upcoming());");
  }

  @Test
  @Tag("slow")
  void noTestSpoilsASingletonThatIsMadeOnFirstUse(@TempDir Path root) throws IOException {
    String prices =
        """
        package shop;
        public class Prices {
          private static Prices current;
          private int vat = 19;
          private static class Default { static final Prices INSTANCE = new Prices(); }
          private Prices() {}
          public static Prices get() { return current == null ? current = Default.INSTANCE : current; }
          public static void setVat(int vat) { get().vat = vat; }
          public static int gross(int net) { return net + net * get().vat / 100; }
        }
        """;
    Workspace user = new Workspace(root);
    String main =
        MAIN.replace(
            "System.out.println(shop.Fares.of(40, \"none\"));",
            "shop.Prices.gross(100); shop.Prices.setVat(7);");
    String classes =
        user.compile("classes", Map.of("shop/Prices.java", prices, "app/Main.java", main))
            .toString();

    user.holdfast("record --include shop -- java -cp classes app.Main");

    WrittenTests tests = WrittenTests.compile(user, "shop", classes);
    String shuffled =
        "-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$Random";
    assertThat(String.join("", user.filesIn("src/test").values()))
        .contains("Prices.gross(100)", "Prices.setVat(7)");
    for (int seed = 1; seed <= 3; seed++) {
      assertThat(
              tests.run(
                  Workspace.JDK,
                  classes,
                  shuffled,
                  "-Djunit.jupiter.execution.order.random.seed=" + seed))
          .isNotEmpty()
          .allMatch(line -> line.startsWith("SUCCESSFUL"));
    }
  }
}
