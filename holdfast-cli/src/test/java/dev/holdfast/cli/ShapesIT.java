package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Records a program with many shapes of calls and values, and reads the tests that it gives. */
class ShapesIT {
  private static String summary;

  private static String tests;

  @BeforeAll
  static void recordTheProgram(@TempDir Path root) throws IOException {
    Workspace workspace = new Workspace(root);
    String runtime = workspace.holdfast("classpath").out().strip();
    Map<String, String> sources = new Workspace(Path.of("src/test/resources/shapes")).filesIn("");
    workspace.write("holdfast.toml", sources.remove("holdfast.toml"));
    Path classes = workspace.compile("classes", sources, "-cp", runtime);
    workspace.write(
        "classes/META-INF/services/dev.holdfast.runtime.ValueWriter", "app.TicketWriter");

    Cli.Result result =
        workspace.holdfast(
            "record --include zoo --no-variations --budget 5m -- java -cp "
                + classes
                + File.pathSeparator
                + runtime
                + " app.Main");

    assertThat(result.status()).as(result.err()).isZero();
    summary = result.err();
    tests = workspace.testsOnOneLine();
  }

  static Stream<String> lines() {
    return Stream.of(
        "assertEquals(-0.0, Values.negate(0.0));",
        "assertFalse(Values.isNumber(Float.NaN));",
        "Values.shout(\"\\\"*/ \\\\u000a \\u00e9\\ud800\\n\")",
        "assertEquals(\"object\", Values.kind((Object) \"x\"));",
        "assertEquals(\"string\", Values.kind(null));",
        "assertEquals(\"long\", Values.kind(1L));",
        "assertEquals(6, Values.sum(1, 2, 3));",
        "Values.larger(\"a\", \"b\")",
        "assertEquals(Optional.of(\"k\"), Values.firstKey(map));",
        "assertEquals(LocalDate.parse(\"2020-02-29\"), Values.dayOf(",
        "assertEquals(1999, Values.yearOf(",
        "assertEquals(new BigDecimal(\"3.00\"), Values.doubled(new BigDecimal(\"1.50\")));",
        "Values.appendTo(list, list); assertEquals(Arrays.asList(\"x\", \"y\"), list);",
        "assertEquals(3441600L, Values.total(",
        "assertEquals(70000, Values.lengthOf(",
        "assertEquals(24, Values.factorial(4));",
        "assertThrowsExactly(IllegalArgumentException.class, () -> Values.factorial(-1));",
        "assertEquals(\"negative: -1\", thrown.getMessage());",
        "Values.third(1.0), 0.001);",
        "new StringReader(\"two\\nthree an\")",
        "assertTrue(cat.isLovedBack());",
        "assertEquals(\"I am Tom\", cat.greeting());",
        "cat.fall(); assertEquals(8, cat.getLives());",
        ".new Collar(); assertEquals(\"Tom's\", collar.label());",
        "assertEquals(\"growl\", lion.sound());",
        "builder.build(); assertEquals(\"north:3\", cage.describe());",
        "builder.build().describe()",
        "when(predicate.test(3)).thenReturn(true);",
        "assertEquals(9001, link.countFrom(1));",
        "assertTrue(Ticket.isFront(Ticket.parse(\"W2\")));",
        "Safe safe = Restore.object(Safe.class, \"code\", 42);");
  }

  @ParameterizedTest
  @MethodSource("lines")
  void aTestSays(String line) {
    assertThat(tests).contains(line);
  }

  @Test
  void superCallsAndRecursiveCallsAreNotPinnedAgain() {
    assertThat(tests).doesNotContain("\"meow\"", "factorial(3)", "factorial(0)");
  }

  @Test
  void aMethodsOwnRulesHold() {
    assertThat(tests)
        .contains("assertEquals(100, Ruled.depth(0));", "Ruled.outer(2)", "Ruled.parse(\"12\")")
        .contains("ruled.getLabel()", "new IgnoringCase()).test(\"Dr No\", Ruled.title(\"No\"))")
        .doesNotContain("Ruled.hidden(", "twelve", "getStamp");
    assertThat(tests.split("Ruled.sign\\(")).hasSize(3);
  }

  @Test
  void noCallIsDropped() {
    assertThat(summary).doesNotContain("did not become tests");
  }
}
