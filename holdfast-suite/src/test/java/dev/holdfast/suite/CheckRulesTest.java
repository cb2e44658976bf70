package dev.holdfast.suite;

import static dev.holdfast.suite.Suite.check;
import static dev.holdfast.suite.Suite.skip;
import static dev.holdfast.suite.report.Verdict.FAIL;
import static dev.holdfast.suite.report.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckRulesTest extends WithRunner {
  @Test
  void rule01_everyCheckYieldsOneResultAndFailingStopsNothing() {
    fail("a");
    check().isTrue(WithRunner::boom);
    pass("c");
    assertThat(kinds).containsExactly(FAIL, FAIL, PASS);
  }

  @Test
  void rule02_checksCoverTruthIdentityEquivalenceEqualityClosenessAndThrowing() {
    List<String> list = new ArrayList<>();
    assertThat(
            List.of(
                check().isTrue(() -> true),
                check().same(list, () -> list),
                check().equivalent(1000L, () -> 1000L),
                check().equal(null, () -> null),
                check()
                    .equal(
                        List.of(Map.of("k", new int[] {1})),
                        () -> List.of(Map.of("k", new int[] {1}))),
                check().closeTo(1, () -> 1.2, 0.5),
                check().throwing(WithRunner::boom)))
        .containsOnly(PASS);
    assertThat(
            List.of(
                check().isTrue(() -> "true"),
                check().same(list, ArrayList::new),
                check().equivalent(1000L, () -> 1000),
                check().equivalent(list, ArrayList::new),
                check().equal(List.of(new int[] {1}), () -> List.of(new int[] {2})),
                check().equal(new Object[] {1}, () -> List.of(1)),
                check().closeTo(1, () -> 2, 0.5)))
        .containsOnly(FAIL);
  }

  @Test
  void rule03_namesAreOptionalAndComputedOnce() {
    check(logged("name", "n")).closeTo(1, () -> 1, 0);
    assertThat(log).containsExactly("name");
    check().isTrue(() -> true);
    assertThat(runner.name()).isEmpty();
  }

  @Test
  void rule04_operandsAreComputedOnceLeftToRightAndNeverWhenSkipped() {
    skip("skipped");
    for (String name : List.of("run", "skipped")) {
      check(name).closeTo(() -> logged("a", 1), () -> logged("b", 1), () -> logged("c", 0));
      check(name).equal(() -> logged("d", 1), () -> logged("e", 1));
    }
    assertThat(log).containsExactly("a", "b", "c", "d", "e");
  }

  @Test
  void rule05_anExceptionFromAnyOperandFailsAndIsRecorded() {
    runner
        .callbacks()
        .onTestEnd(
            r ->
                log.add(
                    r.kind().orElseThrow()
                        + " "
                        + r.properties().get(ResultProperties.ACTUAL_ERROR).orElseThrow()));
    check().equal(() -> boom(), () -> 1);
    check().closeTo(() -> 1, WithRunner::boom, () -> 0);
    check().closeTo(() -> 1, () -> 1, WithRunner::boom);
    assertThat(log).hasSize(3).containsOnly("FAIL java.lang.IllegalStateException: boom");
  }

  @Test
  void rule06_closenessIncludesBothBoundsAndRefusesNanAndNegativeTolerance() {
    check().closeTo(1.0, () -> 1.1, 0.1);
    check().closeTo(1.0, () -> 0.9, 0.1);
    check().closeTo(Double.NaN, () -> Double.NaN, Double.POSITIVE_INFINITY);
    check().closeTo(1, () -> 1, Double.NaN);
    check().closeTo(1, () -> 1, -1);
    check().closeTo(Long.MAX_VALUE, () -> Long.MAX_VALUE - 1, 0);
    assertThat(kinds).containsExactly(PASS, PASS, FAIL, FAIL, FAIL, FAIL);
  }

  @Test
  void rule07_throwingAcceptsAnythingAClassOrAPredicate() {
    check().throwing(WithRunner::boom);
    check().throwing(RuntimeException.class, WithRunner::boom);
    check().throwing(e -> e.getMessage().equals("boom"), WithRunner::boom);
    check().throwing(() -> {});
    check().throwing(IOException.class, WithRunner::boom);
    check().throwing(e -> false, WithRunner::boom);
    assertThat(kinds).containsExactly(PASS, PASS, PASS, FAIL, FAIL, FAIL);
  }

  @Test
  void rule08_aCheckWithoutARunnerThrows() {
    Runners.setCurrent(null);
    assertThatThrownBy(() -> pass("a")).isInstanceOf(UsageError.class);
  }

  @Test
  void rule09_sourceTextIsCompiledEachTimeItRuns(@TempDir Path classes) throws IOException {
    Operand<Object> limit = Source.expression("limits.Limits.MAX // today's");
    ClassLoader original = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, original)) {
      Thread.currentThread().setContextClassLoader(loader);
      for (int max : new int[] {3, 4}) {
        Path source =
            Files.writeString(
                classes.resolve("Limits.java"),
                "package limits; public interface Limits { int MAX = " + max + "; }");
        javax.tools.ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString());
        check().equal(3, limit);
      }
    } finally {
      Thread.currentThread().setContextClassLoader(original);
    }
    check().isTrue("Duration.ZERO.isZero()", Duration.class);
    check().isTrue("NoSuchClass.FLAG");
    assertThat(kinds).containsExactly(PASS, FAIL, PASS, FAIL);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1 +", "(1", "1 2", "true;", "1, 2", "1) + (2", "1 /*", "{1}"})
  void rule09_incompleteOrTrailingTextThrows(String text) {
    assertThatThrownBy(() -> check().isTrue(text))
        .isInstanceOf(UsageError.class)
        .hasMessageContaining("exactly one");
  }
}
