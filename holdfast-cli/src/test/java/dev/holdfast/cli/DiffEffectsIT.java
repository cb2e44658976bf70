package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Differences other than a result, and the refactorings that must not be taken for them. */
class DiffEffectsIT {
  private static final String COLLABORATORS =
      """
      package shop;

      public interface Ports {
        record Money(long cents) {}
        final class Mail {
          private String subject;
          public String getSubject() { return subject; }
          public void setSubject(String text) { subject = text; }
          <<  ==> public int getPriority() { return 0; }>>
        }
        interface Gateway {
          boolean authorize(String account, int cents);
          boolean refund(Money amount);
          boolean has(String key);
          int rate(String code);
          java.util.Optional<String> find(String key);
          void notifyAll(java.util.List<Mail> mails);
          void deliver(Mail mail);
          void inTransaction(Runnable body);
          int countWhere(java.util.function.IntPredicate filter);
        }
      }
      """;

  @TempDir Path directory;

  @Test
  void reportsChangedCallsOnCollaborators() throws IOException {
    TwoBuilds builds =
        new TwoBuilds(directory)
            .write("shop/Ports.java", COLLABORATORS)
            .write(
                "shop/Till.java",
                """
        package shop;
        import java.util.*;
        import java.util.function.*;
        import shop.Ports.*;

        public class Till {
          public static boolean query(Gateway g) { return g.authorize("a", <<1 ==> 100>>); }
          public static boolean record(Gateway g) { return g.refund(new Money(<<90 ==> 80>>)); }
          public static void dropped(Gateway g) { <<g.refund(new Money(1)); ==> >> }
          public static void mutatedLater(Gateway g) {
            Mail mail = new Mail();
            <<mail.setSubject("Hi"); g.deliver(mail); ==> g.deliver(mail); mail.setSubject("Hi");>>
          }
          public static void list(Gateway g) {
            Mail mail = new Mail();
            mail.setSubject(<<"Due" ==> "Paid">>);
            g.notifyAll(List.of(mail));
          }
          public static void beforeThrow(Gateway g) {
            << ==> g.deliver(null);>>
            throw new IllegalStateException("closed");
          }
          public static void callback(Gateway g) { g.inTransaction(() -> g.refund(new Money(<<5 ==> 6>>))); }
          public static int filter(Gateway g) { return g.countWhere(n -> n <<> ==> >=>> 0); }
          public static int retry(Gateway g) {
            try { return g.rate("a"); } catch (IllegalStateException e) { return <<g.rate("a") ==> 0>>; }
          }
          public static boolean sql(java.sql.Connection c) throws Exception { return c.prepareStatement(<<"delete a" ==> "delete b">>).execute(); }
          public static void consumer(IntConsumer sink) { sink.accept(<<7 ==> 8>>); }
          public static boolean predicate(Predicate<String> rule) { return rule.test(<<"x" ==> "y">>); }
          public static void receiver(Runnable onSuccess, Runnable onError) { <<onSuccess ==> onError>>.run(); }
        }
        """)
            .compile();

    Cli.Result result = builds.runDiff("--steps=1000");

    assertThat(result.status()).as(result.err()).isEqualTo(1);
    assertThat(listFindings(builds))
        .as(result.out())
        .contains(
            "query: authorize(\"a\", 1) => authorize(\"a\", 100)",
            "record: refund({cents()=90L}) => refund({cents()=80L})",
            "dropped: refund({class=Money, cents()=1L}) => none",
            "mutatedLater: deliver({getSubject()=\"Hi\"}) => deliver({getSubject()=null})",
            "list: notifyAll([\"<identity>\"] {[0].getSubject()=\"Due\"}) => notifyAll([\"<identity>\"] {[0].getSubject()=\"Paid\"})",
            "beforeThrow: none => deliver(null)",
            "filter: countWhere({test(0)=false}) => countWhere({test(0)=true})",
            "consumer: accept(7) => accept(8)",
            "predicate: test(\"x\") => test(\"y\")",
            "receiver: run() on stub 1 => run() on stub 2")
        .anyMatch(finding -> finding.startsWith("retry: "))
        .anyMatch(finding -> finding.startsWith("sql: "))
        .anyMatch(finding -> finding.matches("callback: .*=5L.* => .*=6L.*"));
  }

  @Test
  void reportsFilesErrorOutputExitsDenialsAndCallsThatDoNotEnd() throws IOException {
    Path outside = directory.resolve("outside.txt");
    TwoBuilds builds =
        new TwoBuilds(directory)
            .write(
                "shop/Jobs.java",
                """
        package shop;
        import java.nio.file.*;
        import java.util.*;

        public class Jobs {
          public static class Item {
            private final int size;
            Item(int size) { this.size = size; }
            public int getSize() { return size; }
          }
          public static final List<String> UNITS = List.of(<<"kg" ==> "lb">>);
          private int limit = <<50 ==> 60>>;
          public boolean allows(int size) { return size < limit; }

          public static void content() throws Exception { Files.writeString(Path.of("a.csv"), <<"1,2" ==> "1;2">>); }
          public static void name() throws Exception { Files.writeString(Path.of(<<"b.txt" ==> "c.txt">>), "x"); }
          public static void warn() { System.err.print(<<"low" ==> "empty">>); }
          public static void quit() { << ==> System.exit(3);>> }
          public static void status() { System.exit(<<1 ==> 2>>); }
          public static void escape() throws Exception { << ==> Files.writeString(Path.of("OUTSIDE"), "x");>> }
          public static int loop(String mode) { << ==> while ("spin".equals(mode)) {}>> return 1; }
          public static int recurse() { return <<1 ==> recurse()>>; }
          public static int[] tail() { int[] all = new int[500]; all[499] = <<1 ==> 2>>; return all; }
          public static java.util.stream.IntStream ids() { return java.util.stream.IntStream.range(0, <<1000 ==> 999>>); }
          public static Object nested() { return List.of(List.of(List.of(List.of(List.of(List.of(<<1 ==> 2>>)))))); }
          public static List<Item> many() {
            List<Item> all = new ArrayList<>(Collections.nCopies(300, null));
            all.replaceAll(none -> new Item(0));
            all.add(new Item(<<1 ==> 2>>));
            return all;
          }
          public static Object format() { return new java.text.SimpleDateFormat(<<"yyyy" ==> "YYYY">>); }
          public static void configure() { System.setProperty("mode", <<"a" ==> "b">>); }
          public static void localize() { java.util.Locale.setDefault(java.util.Locale.<<ITALY ==> JAPAN>>); }
          public static void wrap() { throw new IllegalStateException("x", <<new Exception() ==> null>>); }
          public static Map<String, Item> index() { return Map.of("a", new Item(<<1 ==> 2>>)); }
        }
        """
                    .replace("OUTSIDE", outside.toString()))
            .compile();

    Cli.Result result = builds.runDiff("--steps=1000");

    assertThat(result.status()).as(result.err()).isEqualTo(1);
    assertThat(listFindings(builds))
        .as(result.out())
        .contains(
            "UNITS: [\"kg\"] => [\"lb\"]",
            "allows: false => true",
            "content: a.csv: \"1,2\" => a.csv: \"1;2\"",
            "name: b.txt: \"x\" => c.txt: \"x\"",
            "warn: \"low\" => \"empty\"",
            "quit: returns => exits with status 3",
            "status: exits with status 1 => exits with status 2",
            "escape: returns => is denied by the sandbox: it tries to write "
                + directory.toRealPath().resolve("outside.txt"),
            "loop: 1 => does not end (stopped after 10,000,000 iterations and calls)",
            "nested: [[[[[[1]]]]]] => [[[[[[2]]]]]]",
            "configure: {mode=\"a\"} => {mode=\"b\"}",
            "localize: {default locale=it-IT} => {default locale=ja-JP}",
            "wrap: {getCause()=a Exception} => {getCause()=null}",
            "many: {[300].getSize()=1} => {[300].getSize()=2}",
            "index: {[0].getSize()=1} => {[0].getSize()=2}")
        .anyMatch(finding -> finding.matches("ids: .*744 more .* => .*743 more .*"))
        .anyMatch(finding -> finding.matches("format: .*yyyy.* => .*YYYY.*"))
        .anyMatch(finding -> finding.startsWith("recurse: 1 => does not end"))
        .anyMatch(finding -> finding.matches("tail: .*436 more with checksum.*"));
    assertThat(outside).doesNotExist();

    String replay = builds.readJson().get("findings").findValuesAsText("replay").get(0);
    Files.delete(directory.resolve("new/shop/Jobs.class"));
    Cli.Result replayed = Cli.run(directory, "replay", replay);
    assertThat(replayed.out()).contains("The new build lacks one of its calls");
    assertThat(replayed.status()).isEqualTo(4);
  }

  @Test
  @Tag("slow")
  void reportsCallThatBlocks() throws IOException {
    TwoBuilds builds =
        new TwoBuilds(directory)
            .write(
                "shop/Gate.java",
                """
        package shop;

        public class Gate {
          public static int pass() throws Exception {
            new java.util.concurrent.CountDownLatch(<<0 ==> 1>>).await();
            return 1;
          }
        }
        """)
            .compile();

    Cli.Result result = builds.runDiff("--steps=1");

    assertThat(result.status()).as(result.err()).isEqualTo(1);
    assertThat(listFindings(builds)).containsExactly("pass: 1 => does not end (stopped after 5 s)");
  }

  @Test
  void passesRefactorings() throws IOException {
    TwoBuilds builds =
        new TwoBuilds(directory)
            .write("shop/Ports.java", COLLABORATORS)
            .write(
                "shop/Till.java",
                """
        package shop;
        import java.nio.file.*;
        import java.util.*;
        import java.util.function.*;
        import shop.Ports.*;

        public class Till {
          private static final int[] TABLE = buildTable();
          private static int[] buildTable() { return new int[] {<<1, 2 ==> 1, Math.abs(2)>>}; }
          public static int lookUp(boolean first) { return TABLE[first ? 0 : 1]; }

          public static int reorder(Gateway g) { return <<g.rate("a") + g.rate("b") ==> g.rate("b") + g.rate("a")>>; }
          public static int cache(Gateway g) { <<return g.rate("a") + g.rate("a"); ==> int rate = g.rate("a"); return rate + rate;>> }
          public static boolean shortCircuit(Gateway g) { return <<g.has("a") && g.has("b") ==> g.has("b") && g.has("a")>>; }
          public static boolean both(Gateway g) { return <<g.find("a").isPresent() && g.find("b").isPresent() ==> g.find("b").isPresent() && g.find("a").isPresent()>>; }
          public static void mail(Gateway g, String subject) {
            Mail mail = new Mail();
            mail.setSubject(<<subject ==> Objects.toString(subject, null)>>);
            g.deliver(mail);
          }
          public static long count(int n) { <<return Math.max(n, 0); ==> long sum = 0; for (int i = 0; i < n; i++) { sum++; } return sum;>> }
          public static void log() {
            java.util.logging.Logger.getGlobal().warning(<<"old" ==> "new">>);
            new Exception(<<"old" ==> "new">>).printStackTrace();
          }
          public static void save(boolean flag) throws Exception {
            Path file = Files.createTempFile("till", ".txt");
            <<Files.writeString(file, "" + flag); ==> try (var out = Files.newBufferedWriter(file)) { out.write("" + flag); }>>
          }
          public static void usage() { System.out.print(<<"Usage" ==> "Us".concat("age")>>); System.exit(2); }
          public static int unchangedBranch(int n, String key) {
            <<int twice = n * 2; ==> int copy = n; int twice = copy + copy;>>
            int length = key.length();
            if (length < 0) { return length; }
            return twice;
          }
          public static int extract(String key) {
            <<int length = key.length(); if (length < 0) { return length; } return length + 1; ==> return measure(key);>>
          }
          << ==> private static int measure(String key) { int length = key.length(); if (length < 0) { return length; } return length + 1; }>>
          public static java.util.stream.IntStream ids() { return java.util.stream.IntStream.<<range(0, 1000) ==> rangeClosed(0, 999)>>; }
          public static final class Cell {
            public List<Cell> getNeighbours() { return List.of(new Cell(), new Cell()); }
          }
          public static Cell origin() { return <<new Cell() ==> Objects.requireNonNull(new Cell())>>; }
          public static int choose(String key) {
            <<return key.equals("a") ? 1 : 2; ==> assert key != null; switch (key) { case "a": return 1; default: return 2; }>>
          }
        }
        """)
            .compile();

    Cli.Result result = builds.runDiff("--steps=1500");

    assertThat(result.status()).as(result.out() + result.err()).isZero();
    assertThat(result.out()).contains("No difference in ").doesNotContain("Not reached");
  }

  /** Each as "method: old => new". */
  private static List<String> listFindings(TwoBuilds builds) throws IOException {
    List<String> findings = new ArrayList<>();
    for (JsonNode finding : builds.readJson().get("findings")) {
      findings.add(
          finding.get("method").asText().replaceFirst(".*#", "")
              + ": "
              + finding.get("old").asText()
              + " => "
              + finding.get("new").asText());
    }
    return findings;
  }
}
