package dev.holdfast.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Records a small server's calls on its collaborators, and then changes or refactors each one. */
class CollaboratorsIT {
  private static final Path FIXTURES = Path.of("src/test/resources/collaborators");
  private static final String[] SECRETS = {
    "env-Zx9pL3", "header-Vb4nM8", "field-Kq7rT2", "4532015112830366", "grace.hopper"
  };

  /** The one change to the method that a test's name starts with. */
  record Change(String method, String from, String to) {}

  @TempDir static Path root;
  private static Workspace workspace;
  private static String summary;
  private static List<String> resultsAfterChanges;

  static List<Change> changes() {
    return List.of(
        new Change("cancel", "refund(customer, cents)", "refund(customer, cents - 1)"),
        new Change("place", "cents * 2", "cents * 3"),
        new Change("thank", "Thanks, ", "Cheers, "),
        new Change("warn", "owed > 100", "owed > 10"),
        new Change("settle", "- 5", "- 6"));
  }

  @BeforeAll
  static void recordAndChange() throws IOException {
    workspace = new Workspace(root);
    Map<String, String> sources = new Workspace(FIXTURES).filesIn("");
    workspace.compile("classes", sources);
    ProcessBuilder record =
        workspace.command(
            "record --include shop --budget 200s -- java -Dbank.fee=7 -cp classes wiring.Server");
    record.environment().put("SHOP_TOKEN", SECRETS[0]);
    Cli.Result recorded = Cli.run(record);
    assertThat(recorded.status()).as(recorded.err()).isZero();
    summary = recorded.err();

    String checkout =
        sources
            .get("shop/Checkout.java")
            .replace(
                "gateway.balance(customer) + gateway.limit(customer)",
                "gateway.limit(customer) + gateway.balance(customer)")
            .replace("gateway", "payments");
    for (Change change : changes()) {
      checkout = checkout.replace(change.from, change.to);
    }
    sources.put("shop/Checkout.java", checkout);
    // The stand-in for a logging library looks nothing up outside the guards.
    sources.computeIfPresent(
        "org/apache/log4j/Log.java",
        (name, text) -> text.replace("boolean quiet", "boolean quiet = true"));
    String changed = workspace.compile("changed", sources).toString();
    resultsAfterChanges =
        WrittenTests.compile(workspace, "shop", changed).run(Workspace.JDK, changed);
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aChangedCommandFailsItsTest(Change change) {
    assertThat(resultsAfterChanges).anyMatch(line -> line.startsWith("FAILED " + change.method));
  }

  @Test
  void reorderedQueriesAndRenamedFieldsFailNothing() {
    assertThat(resultsAfterChanges)
        .filteredOn(
            line -> changes().stream().noneMatch(change -> line.contains(" " + change.method)))
        .anyMatch(line -> line.contains(" credit"))
        .allMatch(line -> line.startsWith("SUCCESSFUL"));
  }

  @Test
  void stubsFillInIdsAndValuesAreNotMocked() throws IOException {
    assertThat(test("Checkout"))
        .contains("setId(77L)", "\"order 77\"")
        .doesNotContain("mock(Order.class)", "private-names");
  }

  @Test
  void aReplayHasTheLaunchsPropertiesAndOutlivesLoggingThatAsksForTheHost() throws IOException {
    assertThat(test("Checkout")).contains("\"bank.fee\"", "assertEquals(21, checkout.fee(3))");
  }

  @Test
  void callsThatMockitoCountsOrRefusesInItsOwnWayKeepTheirTests() throws IOException {
    assertThat(test("Books"))
        .contains(".postBoth(", ".post(same(")
        .contains(".postAndClear(", ".post(null)")
        .contains(".tagTwice(", ".tag()")
        .containsPattern("thenAnswer\\(call -> \\{\\s*throw ");
  }

  @Test
  void noSecretReachesTheDisk() throws IOException {
    assertThat(test("Login")).contains(".forward(", ".remind(", ".link(", ".receipt(");
    assertThat(summary).containsPattern("Secrets replaced: [1-9]");
    try (Stream<Path> tests = Files.walk(root.resolve("src"));
        Stream<Path> work = Files.walk(root.resolve(".holdfast"))) {
      for (Path file : Stream.concat(tests, work).filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1)).as(file.toString()).doesNotContain(SECRETS);
      }
    }
  }

  @Test
  void aRacedCallIsDroppedWithItsReason() throws IOException {
    assertThat(summary).contains("another thread");
    assertThat(workspace.filesIn("src").values()).noneMatch(text -> text.contains("raced("));
  }

  private static String test(String of) throws IOException {
    return Files.readString(root.resolve("src/test/java/shop/" + of + "Test.java"));
  }
}
