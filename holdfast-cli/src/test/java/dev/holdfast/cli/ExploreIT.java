package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Exploring as a user does it. Each search is bounded by steps, so none depends on a clock. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExploreIT {
  private static final String ORDERS =
      """
      package shop;
      import java.util.*;
      import java.util.function.Predicate;
      public class Orders {
        public interface Rates { int rate(String country); boolean isOpen(); }
        private final List<String> items = new ArrayList<>();
        public void add(String item) { items.add(item); }
        public int size() { return items.size(); }
        public int count(Predicate<String> wanted) {
          int count = 0;
          for (String item : items) if (wanted.test(item)) count++;
          return count;
        }
        public static int fee(int weight) { return weight * 3 > 90_000 ? 900 : 450; }
        public static String run(String command) {
          switch (command.trim()) { case "cancel-all": return "cancelled"; default: return "unknown"; }
        }
        public static String tax(Rates rates) { return rates.rate("de") > 19 ? "high" : "low"; }
        public static boolean isLate() { return java.time.Instant.now().getEpochSecond() > 1_800_000_000L; }
        public static boolean redeem(String code) { return code.hashCode() * 31L == -1849925594L * 31; }
        public static char initial(String name) { return name.charAt(0); }
      }
      """;

  private static final String EXPLORE = "explore -cp classes --include shop --jobs 1 --json r.json";

  private Workspace here = new Workspace(Path.of(""));

  @BeforeEach
  void enter(@TempDir Path folder) {
    here = new Workspace(folder);
  }

  @Test
  void findsInputsPinsThemTheSameWayTwiceAndReportsACrash() throws IOException {
    String orders = ORDERS.replace("-1849925594", "" + "SAVE-10-NOW".hashCode());
    here.compile("classes", Map.of("shop/Orders.java", orders));
    here.write("holdfast.toml", "[explore.parameters]\n\"Orders#redeem(0)\" = [\"SAVE-10-NOW\"]\n");

    JsonNode report = explore(" --steps 20000 --out one");

    assertThat(report.at("/summary/branchesCovered")).isEqualTo(report.at("/summary/branches"));
    assertThat(String.join("", here.filesIn("one").values()))
        .contains("assertEquals(450, Orders.fee(30000))", "Orders.run(\"cancel-all\")")
        .contains(
            "assertTrue(Orders.redeem(\"SAVE-10-NOW\"))", "x -> true", ".thenReturn(", ".clock(")
        .doesNotContain("Restore.", "NullPointerException", "IndexOutOfBounds");
    assertThat(report.get("findings")).hasSize(1);
    assertThat(report.at("/findings/0/steps/0").asText()).isEqualTo("Orders.initial(\"\");");
    explore(" --steps 20000 --out two");
    assertThat(here.filesIn("two")).isEqualTo(here.filesIn("one"));

    String replay = "replay " + report.at("/findings/0/replay").asText();
    assertThat(here.holdfast(replay).status()).isEqualTo(1);
    here.compile("classes", Map.of("shop/Orders.java", orders.replace("name.charAt(0)", "'?'")));
    assertThat(here.holdfast(replay).status()).isZero();
    here.compile("classes", Map.of("shop/Orders.java", orders.replace("initial(", "firstLetter(")));
    assertThat(here.holdfast(replay).status()).isEqualTo(4);
  }

  @Test
  void outlivesHarmfulCodeAndSaysWhyAClassHasNoTests() throws IOException {
    Path precious = here.write("precious.txt", "mine");
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String rough =
          """
          package shop;
          public class Rough {
            public static int loop(boolean forever) { while (forever) {} return 1; }
            public static int deep(int n) { return deep(n + 1) + 1; }
            public static int hog() { return new long[Integer.MAX_VALUE - 8].length; }
            public static void spawn() { new Thread(java.util.concurrent.locks.LockSupport::park).start(); }
            public static boolean delete() { return new java.io.File("%s").delete(); }
            public static void call() throws Exception { new java.net.Socket("127.0.0.1", %d).close(); }
            public static int twice(int n) { return n * 2; }
          }
          """
              .formatted(precious.toString().replace("\\", "/"), server.getLocalPort());
      here.compile(
          "classes",
          Map.of(
              "shop/Rough.java", rough,
              "shop/Quitter.java",
                  "package shop; public enum Quitter {; public static void quit() { System.exit(3); } }",
              "shop/Needy.java",
                  "package shop; public class Needy extends lib.Base { public int one() { return 1; } }",
              "lib/Base.java", "package lib; public class Base {}"));
      Files.delete(here.root().resolve("classes/lib/Base.class"));

      JsonNode report = explore(" --steps 600");

      assertThat(precious).hasContent("mine");
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
      assertThat(String.join("", here.filesIn("src/test").values()))
          .contains("Rough.twice(")
          .doesNotContain("delete()", "call()", "spawn()", "quit()");
      assertThat(report.get("findings").toString())
          .contains("Endless loop", "Rough.loop(true);", "Endless recursion")
          .doesNotContain("hog");
      assertThat(report.get("notes").toString())
          .contains(
              "No tests for shop.Needy: it needs lib.Base",
              "No tests for shop.Quitter: it tries to exit with status 3");
    }
  }

  @Test
  @Tag("slow")
  void startsFromARecordingAndLeavesOutWhatIsCovered() throws IOException {
    String vault =
        """
        package shop;
        public class Vault {
          public static int open(String word, int amount) {
            if (word.hashCode() != %d) return -1;
            return amount > 500 ? 500 : amount;
          }
          public static int known(int n) { return n > 0 ? 1 : 2; }
        }
        """
            .formatted("open sesame street".hashCode());
    String main =
        "package app; public class Main { public static void main(String[] a) { shop.Vault.open(\"open sesame street\", 7); } }";
    here.compile("classes", Map.of("shop/Vault.java", vault, "app/Main.java", main));
    here.write(
        "jacoco.xml",
        """
        <!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd">
        <report><package name="shop"><sourcefile name="Vault.java">
        <line nr="5" mi="2" ci="5" mb="1" cb="1"/><line nr="7" mi="0" ci="6" mb="0" cb="2"/>
        </sourcefile></package></report>
        """);
    here.holdfast("record --no-generate --include shop -- java -cp classes app.Main");

    explore(" --steps 6000 --skip-covered jacoco.xml");

    assertThat(String.join("", here.filesIn("src/test").values()))
        .contains("assertEquals(500, Vault.open(\"open sesame street\", ")
        .doesNotContain("known(");
  }

  @Test
  @Tag("slow")
  void givesInjectedFieldsTheirCollaboratorsAndTakesSuggestionsFromCodeOnEachJdk()
      throws IOException {
    String till =
        """
        package shop;
        public class Till {
          @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Inject {}
          public interface Stock { int left(String item); void take(String item); }
          @Inject Stock stock;
          public boolean sell(@dev.holdfast.runtime.Suggest("TEA-250") String item) {
            if (item.hashCode() != %d || stock.left(item) < 1) return false;
            stock.take(item);
            return true;
          }
        }
        """
            .formatted("TEA-250".hashCode());
    here.compile(
        "classes", Map.of("shop/Till.java", till), "-cp", here.holdfast("classpath").out().strip());

    for (Path jdk : Stream.concat(Stream.of(Workspace.JDK), Workspace.otherJdks()).toList()) {
      Path out = Files.createTempDirectory(here.root(), "out");
      explore(" --steps 4000 --again --java " + jdk + " --out " + out);

      assertThat(String.join("", here.filesIn(out.toString()).values()))
          .as(jdk.toString())
          .contains("till.stock = ", "assertTrue(till.sell(\"TEA-250\"))", ").take(\"TEA-250\")");
    }
  }

  @Test
  @Tag("slow")
  void ctrlCWritesWhatWasFound() throws Exception {
    String slow =
        """
        package shop;
        public class Slow {
          public static int digits(int more) {
            int bits = java.math.BigInteger.ONE.shiftLeft(400).nextProbablePrime().bitCount();
            return bits < 0 ? 0 : bits + more;
          }
        }
        """;
    here.compile("classes", Map.of("shop/Slow.java", slow));
    Process holdfast = here.command(EXPLORE + " --budget 1h").start();
    try (BufferedReader progress = holdfast.errorReader()) {
      assertThat(progress.lines().filter(line -> line.matches("Branches [1-9].*")).findFirst())
          .isPresent();
      // TERM stands in for Ctrl-C, which a test started in the background would inherit as ignored.
      holdfast.toHandle().destroy();
      holdfast.waitFor();
    }
    assertThat(String.join("", here.filesIn("src/test").values())).contains("Slow.digits(");
  }

  @Test
  void refusesBadInputWithTheNextMove() throws IOException {
    here.compile("classes", Map.of("shop/Fees.java", RecordIT.FEES));

    assertRefused("explore --include shop", "--class-path");

    assertRefused(EXPLORE + " --skip-covered sources/shop/Fees.java", "JaCoCo's XML report");
    here.write("holdfast.toml", "[explore.sources]\nclok = [\"2024-01-01T00:00:00Z\"]\n");
    assertRefused(EXPLORE, "line 2");
  }

  private void assertRefused(String command, String advice) {
    Cli.Result result = here.holdfast(command);
    assertThat(result.status()).as(result.err()).isEqualTo(2);
    assertThat(result.err()).contains(advice);
  }

  private JsonNode explore(String options) throws IOException {
    Cli.Result result = here.holdfast(EXPLORE + options);
    assertThat(result.status()).as(result.err()).isZero();
    return new ObjectMapper().readTree(here.root().resolve("r.json").toFile());
  }
}
