package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.facts.Facts;
import dev.holdfast.core.facts.WalkFacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One project is recorded and explored once. A test that changes it puts it back. */
class ReportIT {
  private static final String MARKUP = "</script><img src=x onerror=document.title=1>";
  private static final String TILL =
      """
      package shop;
      public class Till {
        private int calls;
        public int price(int count) {
          calls += 2;
          if (count > 10) {
            return count * 4;
          }
          return count * 5;
        }
        public static String label(String text, String password) {
          return text + password.length();
        }
        private static int forgotten(int count) {
          String apiKey = "k3y-Zq81x-771b"; // %s
          return count + apiKey.length();
        }
      }
      """
          .formatted(MARKUP);
  private static final String MAIN =
      """
      package app;
      public class Main {
        public static void main(String[] args) {
          System.out.println(new shop.Till().price(3) + shop.Till.label("%s", "hunter2"));
        }
      }
      """
          .formatted(MARKUP);

  @TempDir static Path folder;
  private static Workspace project;

  @BeforeAll
  static void recordAndExplore() throws IOException {
    project = new Workspace(folder);
    assertRefused("report", "There is nothing to report on");
    compile(TILL);
    succeed(
        "record --include shop --no-variations --budget 5m -- "
            + Workspace.JAVA
            + " -cp classes app.Main");
    assertThat(succeed("why Till.java:7")).contains("Unreached.");
    succeed("explore --steps 400 --jobs 1");
  }

  @Test
  void whyTellsPinnedLinesFromUnassertedAndUnreachedOnes() {
    assertThat(succeed("why shop/Till.java:9"))
        .contains(
            "Till.price(int count)",
            "return count * 5;",
            "Pinned.",
            "shop.TillTest#",
            "(catches ",
            "(3) returns 15")
        .doesNotContain("Surviving");
    assertThat(succeed("why shop.Till:5"))
        .contains("Reached, not asserted.", "an assignment is left out");
    assertThat(succeed("why Till:15"))
        .contains("Unreached.", "String apiKey = \"")
        .doesNotContain("Zq81x");
    assertThat(succeed("why Till:12")).contains("(secret)").doesNotContain("hunter2");
  }

  @Test
  void aChangedClassIsStaleAndADeletedTestPinsNothing() throws IOException {
    Path tests = folder.resolve("src/test");
    try {
      compile(TILL.replace("count * 4", "count * 3"));
      assertThat(succeed("why Till.java:9")).contains("Stale.", "Tests that reached this method");
      compile(TILL);
      Files.move(tests, folder.resolve("aside"));
      assertThat(succeed("why Till.java:9")).contains("Ran, no test.");
    } finally {
      compile(TILL);
      if (!Files.exists(tests)) {
        Files.move(folder.resolve("aside"), tests);
      }
    }
  }

  @Test
  void aWeakenedTestPinsNothingButAReformattedOneDoes() throws IOException {
    Path file = folder.resolve("src/test/java/shop/TillTest.java");
    String written = Files.readString(file);
    try {
      Files.writeString(file, written.replace(";\n", "; // Reviewed.\r\n"));
      assertThat(succeed("why Till.java:9")).contains("Pinned.");
      Files.writeString(file, written.replace("assertEquals(", "java.util.Objects.equals("));
      assertThat(succeed("why Till.java:9")).contains("Ran, no test.");
    } finally {
      Files.writeString(file, written);
    }
  }

  @Test
  void refusesMistakesAndLeavesOutDamagedFacts() throws IOException {
    assertRefused("why Till.java", "Write it like Cart.java:42.");
    assertRefused("why Til.java:9", "Did you mean Till.java?");
    assertRefused("why Till.java:10", "The nearest line with code is 9.");
    Path notes = project.write("notes.html", "mine");
    assertRefused("report --out notes.html", "is not a report");
    assertThat(notes).hasContent("mine");

    Path damaged = project.write(".holdfast/facts/TestFacts-0.json.gz", "cut short");
    Cli.Result report = project.holdfast("report");
    Files.delete(damaged);
    assertThat(report.status()).isZero();
    assertThat(report.err()).contains("TestFacts-0.json.gz is damaged");
  }

  @Test
  void thePageWorksByKeyboardAndKeepsTextAsText() throws IOException {
    project.write("cases/one.txt", MARKUP + "\n");
    project.write("cases/one.txt.out", "expected\n");
    Cli.run(folder, "golden", "cases", "--inputs", "*.txt", "--run", "cat {}");
    List<WalkFacts.View> views =
        List.of(new WalkFacts.View("/", ""), new WalkFacts.View("/cart", ""));
    new Facts(WorkFolder.in(folder))
        .add(
            new WalkFacts(
                1,
                "http://localhost/",
                views,
                List.of(new WalkFacts.Move(0, 1, MARKUP)),
                List.of()),
            "site");
    succeed("report");
    // It must work far from its project.
    Path file =
        Files.copy(
            folder.resolve(".holdfast/report.html"),
            folder.resolve("sent.html"),
            StandardCopyOption.REPLACE_EXISTING);

    try (OpenPage page = new OpenPage(file)) {
      page.awaitText(".tile", "Till");
      page.press("/");
      page.type("till.java:9");
      page.awaitText("h1", "1 match");
      page.press("Enter");
      page.awaitText("aside", "Line 9: Pinned");
      page.press("Tab");
      page.press("Enter");
      page.awaitText("aside pre", "price(");
      page.evaluate("document.querySelector('.source').focus()");
      page.press("ArrowDown");
      assertThat(page.awaitText("aside", "Line 12")).contains(MARKUP).doesNotContain("hunter2");
      assertThat(page.awaitText(".source", MARKUP)).doesNotContain("Zq81x");
      page.press("p");
      page.awaitText("aside", "Surviving mutants");

      page.evaluate("location.hash = 'golden'");
      page.awaitText(".diff", MARKUP);
      page.evaluate("location.hash = 'walks'");
      page.awaitText("aside", MARKUP + " (to 2. /cart)");
      assertThat(page.evaluate("document.images.length + document.title"))
          .startsWith("0")
          .endsWith("Holdfast report");

      String background = "getComputedStyle(document.documentElement).backgroundColor";
      String before = page.evaluate(background);
      page.evaluate("document.querySelector('header button').click()");
      assertThat(page.evaluate(background)).isNotEqualTo(before);
    }
  }

  private static void compile(String till) throws IOException {
    project.compile("classes", Map.of("shop/Till.java", till, "app/Main.java", MAIN));
  }

  private static String succeed(String words) {
    Cli.Result result = project.holdfast(words);
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  private static void assertRefused(String words, String message) {
    Cli.Result result = project.holdfast(words);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
  }
}
