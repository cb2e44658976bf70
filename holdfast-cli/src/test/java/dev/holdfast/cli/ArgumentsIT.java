package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What written tests assert about the calls on collaborators, and what they must never assert. */
class ArgumentsIT {
  private static final Path FIXTURES = Path.of("src/test/resources/arguments");

  /** A regression in the method that a test's name starts with. */
  record Change(String method, String from, String to) {}

  @TempDir static Path root;
  private static Workspace workspace;
  private static String summary;
  private static String tests;
  private static List<String> resultsAfterChanges;

  static List<Change> listChanges() {
    return List.of(
        new Change("countUnpaid", "Filter(customer, false)", "Filter(customer, true)"),
        new Change("countRange", "first + 9", "first + 8"),
        new Change("selectOpen", "asList(1, 2)", "asList(1, 3)"),
        new Change(
            "selectAll",
            "everything = new Example();",
            "everything = new Example(); everything.setOrderBy(\"id\");"),
        new Change("querySince", "Date(millis)", "Date(millis + 1)"),
        new Change("queryNamed", "singletonMap(\"city\"", "singletonMap(\"town\""),
        new Change("countNobody", "\"nobody\"", "\"somebody\""),
        new Change("createOrder", "g = base + 6", "g = base"),
        new Change(
            "payOrder",
            "order.setState(\"PAID\"); store.save(order);",
            "store.save(order); order.setState(\"PAID\");"),
        new Change(
            "importOrder",
            "store.save(imported)",
            "imported.setNote(\"new\"); store.save(imported)"),
        new Change("selectGiven", "store.select(given)", "store.select(given.and(\"id =\", 1))"),
        new Change("shipOrder", "PACKED", "LOST"),
        new Change("purgeOrders", "first + 1", "first + 2"),
        new Change("selectByCity", ".and(\"active =\", true)", ""));
  }

  @BeforeAll
  static void writeTestsAndChangeProgram() throws IOException {
    workspace = new Workspace(root);
    Map<String, String> sources = new Workspace(FIXTURES).filesIn("");
    Path classes = workspace.compile("classes", sources);
    Files.move(
        classes.resolve("generated/Prices$$EnhancerByTest.class"), root.resolve("proxy.bin"));
    summary = runHoldfast("record --include shop --no-variations -- java -cp classes app.Main");
    runHoldfast("explore --class-path classes --steps 1500 --include shop.Searches");
    tests = workspace.testsOnOneLine();

    listChanges().forEach(change -> replaceInSources(sources, change.from, change.to));
    replaceInSources(sources, "storedCriteria", "conditions");
    replaceInSources(
        sources,
        "store.isBlocked(name) && store.isBanned(name)",
        "store.isBanned(name) && store.isBlocked(name)");
    replaceInSources(sources, "+ store.count(new Filter(\"ada\", true))", "* 2");
    replaceInSources(
        sources, "int open =", "store.select(new Example().and(\"state =\", 2)); int open =");
    String changed = workspace.compile("changed", sources).toString();
    resultsAfterChanges =
        WrittenTests.compile(workspace, "shop", changed).run(Workspace.JDK, changed);
  }

  @ParameterizedTest
  @MethodSource("listChanges")
  void aChangedArgumentFailsItsTest(Change change) {
    assertThat(resultsAfterChanges).anyMatch(line -> line.startsWith("FAILED " + change.method));
  }

  @Test
  void reorderedAndCachedQueriesFailNothing() {
    assertThat(resultsAfterChanges)
        .filteredOn(
            line -> listChanges().stream().noneMatch(change -> line.contains(" " + change.method)))
        .filteredOn(line -> !line.contains(" setAmounts"))
        .anyMatch(line -> line.contains(" subtractCounts"))
        .anyMatch(line -> line.contains(" repeatQuery"))
        .anyMatch(line -> line.contains(" isRejected"))
        .allMatch(line -> line.startsWith("SUCCESSFUL"));
  }

  @Test
  void argumentsAreMatchedByEqualValueOrByContent() {
    assertThat(tests)
        .contains("verify(store, atLeastOnce()).count(new Filter(\"acme\", false))")
        .contains("Order(trace=*, a=10, b=11, c=12, d=13, e=14, f=15, g=16)")
        .contains("Order(state='PACKED')", "Order(id=77, state='SHIPPED')")
        .contains("deleteAll(hasContent(\"[4]\"))");
  }

  @Test
  void anInaccessibleImplementationIsMockedByItsInterface() {
    assertThat(tests)
        .contains("mock(Client.Operations.class)")
        .contains("when(operations.get(\"a\")).thenReturn(\"package-private a\")")
        .contains("when(operations.get(\"b\")).thenReturn(\"private b\")")
        .contains("when(operations.get(\"c\")).thenReturn(\"anonymous c\")")
        .contains("when(operations.get(\"d\")).thenReturn(\"lambda d\")");
  }

  @Test
  void proxiesInTheReplayOfMainBecomeStubs() {
    assertThat(tests)
        .contains("assertEquals(9, Proxied.copyValue(reader, writer))")
        .contains("assertEquals(80, Proxied.doublePrice(prices))")
        .contains("assertEquals(77L, Proxied.saveNewOrder(store))")
        .contains("assertEquals(\"negative id\", Proxied.catchFailure(store))");
  }

  @Test
  void internalErrorsAndDivergedReplaysAreNotBehaviour() {
    assertThat(tests)
        .contains("Searches.catchError(")
        .doesNotContain(
            "MockitoException",
            "internal error",
            "wrapError",
            "describeFailure",
            "diverge",
            "fallbacks.catchError");
    assertThat(summary)
        .contains("lib.Client$Cursor is final", "it ended differently when run again");
  }

  @Test
  void aBranchThatOnlyTheReplayOfMainTookIsNoRealCall() {
    assertThat(tests).doesNotContain("selectRoute(true)").contains("Routes.measureRoute(");
    assertThat(summary)
        .contains("took a path in shop.Routes#selectRoute that the real run never took");
  }

  private static String runHoldfast(String arguments) {
    Cli.Result result = workspace.holdfast(arguments);
    assertThat(result.status()).as(result.err()).isZero();
    return result.err();
  }

  private static void replaceInSources(Map<String, String> sources, String from, String to) {
    assertThat(sources.values()).as(from).anyMatch(text -> text.contains(from));
    sources.replaceAll((name, text) -> text.replace(from, to));
  }
}
