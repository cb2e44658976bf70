package dev.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Recording as a user does it, from the first run to the run after a change. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecordIT {
  static final String FEES =
      """
      package shop;
      public class Fees {
        public static int of(int weight) {
          if (weight < 0) throw new IllegalArgumentException("negative");
          return weight > 10 ? 900 : 450;
        }
      }
      """;

  /** Prints the fee for each argument, and then for each line of input. */
  static final String MAIN =
      """
      package app;
      public class Main {
        public static void main(String[] args) {
          for (String weight : args) System.out.println(shop.Fees.of(Integer.parseInt(weight)));
          java.util.Scanner in = new java.util.Scanner(System.in);
          while (in.hasNextInt()) System.out.println(shop.Fees.of(in.nextInt()));
        }
      }
      """;

  private static final String PROGRAM = " -- java -cp classes app.Main";
  private static final String RECORD_ONLY = "record --no-generate --include shop" + PROGRAM;

  private Workspace user;

  @BeforeEach
  void buildTheProgram(@TempDir Path root) throws IOException {
    user = new Workspace(root);
    user.compile("classes", Map.of("shop/Fees.java", FEES, "app/Main.java", MAIN));
  }

  private String feesTest() throws IOException {
    return Files.readString(user.root().resolve("src/test/java/shop/FeesTest.java"));
  }

  @Test
  @Tag("slow")
  void theExampleGivesTheSameTestsEachTime() throws IOException {
    Path out = user.root().resolve("first");
    Path example = Cli.ROOT.resolve("examples/invoicing");
    // The script finds the launcher two folders up, and writes beside itself.
    Path launcher =
        Files.createSymbolicLink(user.root().resolve("holdfast"), Cli.ROOT.resolve("holdfast"));
    Workspace copy = new Workspace(user.root().resolve("examples/invoicing"));
    for (Map.Entry<String, String> file : new Workspace(example).filesIn("src/main").entrySet()) {
      copy.write("src/main/" + file.getKey(), file.getValue());
    }
    Files.copy(example.resolve("orders.txt"), copy.root().resolve("orders.txt"));
    Path script = Files.copy(example.resolve("record"), copy.root().resolve("record"));

    Cli.Result recorded =
        Cli.run(
            user.command("").command(script.toString(), "--out", out.toString(), "--budget", "1h"));
    Files.delete(launcher);
    Cli.Result again = copy.holdfast("generate --budget 1h --out ../../second --json summary.json");

    assertThat(recorded.status()).as(recorded.err()).isZero();
    assertThat(recorded.out()).startsWith("Invoice 2041").endsWith("not an amount: three\n");
    assertThat(recorded.err()).containsPattern("Branches kept: .*\\((9\\d|100)%\\)");
    assertThat(out.resolve("java/com/acme/invoicing/MoneyTest.java"))
        .content()
        .contains("Money.parse(\"three\")", "assertEquals(\"not an amount: three\"");
    assertThat(again.status()).as(again.err()).isZero();
    assertThat(user.filesIn("second")).isEqualTo(user.filesIn("first"));
    assertThat(copy.root().resolve("summary.json")).content().contains("\"branchesKept\"");
  }

  @Test
  void aLaterRunAddsWhatIsNewAndReportsWhatChanged() throws IOException {
    user.write("holdfast.toml", "include = ['shop']\nframework = 'junit4'\n");
    assertThat(user.holdfast("record" + PROGRAM + " 5").out()).isEqualTo("450\n");
    String first = feesTest();
    assertThat(first).contains("import org.junit.Test;", "assertEquals(450, Fees.of(5));");

    user.compile("classes", Map.of("shop/Fees.java", FEES.replace("450", "460")));
    Cli.Result second = user.holdfast("record" + PROGRAM + " 5 -1");

    assertThat(second.status()).as("the program's own status").isEqualTo(1);
    assertThat(second.err()).contains("Fees.of(5)", "pinned: 450", "now:    460");
    assertThat(feesTest())
        .contains(first.substring(first.indexOf("public class"), first.lastIndexOf('}')))
        .contains("Fees.of(-1)")
        .doesNotContain("460");
  }

  @Test
  void aNullPointerExceptionHasTheSameMessageUnderTheAgent() throws IOException {
    String nulls =
        """
        package shop;
        public class Nulls {
          public static void main(String[] args) {
            java.io.File absent = null;
            show(() -> System.getenv("NO_SUCH_NAME").trim());
            show(() -> System.getProperty("no.such.name").trim());
            show(() -> new java.io.File("no-such-folder").list().clone());
            show(() -> absent.exists());
          }
          static void show(Runnable fault) {
            try { fault.run(); } catch (NullPointerException e) { System.out.println(e.getMessage()); }
          }
        }
        """;
    String classes = user.compile("nulls", Map.of("shop/Nulls.java", nulls)).toString();

    String plain = Cli.run(new ProcessBuilder(Workspace.JAVA, "-cp", classes, "shop.Nulls")).out();

    assertThat(plain).hasLineCount(4).contains("System.getenv");
    assertThat(
            user.holdfast("record --no-generate --include shop -- java -cp nulls shop.Nulls").out())
        .isEqualTo(plain);
  }

  @Test
  void ctrlCStillGivesTests() throws Exception {
    Process holdfast = user.command("record --include shop" + PROGRAM + " 20").start();
    try (BufferedReader out = holdfast.inputReader()) {
      assertThat(out.readLine()).isEqualTo("900");
      // TERM stands in for Ctrl-C, which a test started in the background would inherit as ignored.
      holdfast.children().forEach(ProcessHandle::destroy);
      holdfast.toHandle().destroy();

      assertThat(holdfast.waitFor()).isEqualTo(143);
    }
    assertThat(feesTest()).contains("assertEquals(900, Fees.of(20));");
  }

  @Test
  void recordingsOfAKilledJvmAndAnAttachedOneMerge() throws Exception {
    Process killed = startProgram(user.holdfast("agent-option --include shop").out().strip());
    Process attached = startProgram("-Dplain");
    try {
      assertThat(ask(killed, "20")).isEqualTo("900");
      assertThat(user.holdfast("attach " + killed.pid() + " flush").status()).isZero();
      assertThat(ask(attached, "30")).isEqualTo("900");
      assertThat(user.holdfast("attach " + attached.pid() + " --include shop").status()).isZero();
      assertThat(ask(attached, "5")).isEqualTo("450");
      assertThat(user.holdfast("attach " + attached.pid() + " pause").out()).contains("Paused");
      attached.getOutputStream().close();
      attached.waitFor();
    } finally {
      killed.destroyForcibly().waitFor();
      attached.destroyForcibly().waitFor();
    }

    Cli.Result generated = user.holdfast("generate");

    assertThat(generated.out()).contains("was killed");
    assertThat(feesTest()).contains("Fees.of(20)", "Fees.of(5)").doesNotContain("Fees.of(30)");
  }

  @Test
  void badOptionsAreFoundBeforeTheProgramRuns() throws IOException {
    user.write("file", "");
    assertRefused("record --include shop --out file/tests" + PROGRAM + " 5", "Cannot write to");
    assertRefused("record --include shop/Fees" + PROGRAM + " 5", "is not a package");
    assertRefused("record --include shop -- no-such-program", "Cannot run no-such-program");
    assertRefused("generate", "There is no recording");
    user.write("holdfast.toml", "\nnesting = 'outer'\n");
    assertRefused(RECORD_ONLY + " 5", "holdfast.toml, line 2");
  }

  @Test
  void aRunThatCannotBeMeantIsRefused() {
    assertRefused("record --include shop -- java -jar missing.jar", "before any Java program ran");
    assertRefused("record --include shpo java -cp classes app.Main", "Did you mean shop?");
    assertRefused("record --include shop.Fees#off" + PROGRAM, "Did you mean of?");
  }

  @Test
  void aDamagedRecordingIsNamedAndKept() throws IOException {
    Path damaged = user.write(".holdfast/recordings/a.hfr", "not a recording at all");

    assertRefused("generate", "a.hfr is not a recording");
    assertThat(damaged).exists();
  }

  private void assertRefused(String words, String message) {
    Cli.Result result = user.holdfast(words);

    assertThat(result.err()).contains(message).doesNotContain("\tat ");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
  }

  private Process startProgram(String option) throws IOException {
    return new ProcessBuilder(Workspace.JAVA, option, "-cp", "classes", "app.Main")
        .directory(user.root().toFile())
        .start();
  }

  private static String ask(Process program, String weight) throws IOException {
    program.getOutputStream().write((weight + "\n").getBytes(UTF_8));
    program.getOutputStream().flush();
    return program.inputReader().readLine();
  }
}
