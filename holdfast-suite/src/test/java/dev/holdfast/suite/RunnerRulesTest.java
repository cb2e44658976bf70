package dev.holdfast.suite;

import static dev.holdfast.suite.Suite.apply;
import static dev.holdfast.suite.Suite.begin;
import static dev.holdfast.suite.Suite.check;
import static dev.holdfast.suite.Suite.end;
import static dev.holdfast.suite.Suite.expectFailure;
import static dev.holdfast.suite.Suite.group;
import static dev.holdfast.suite.Suite.skip;
import static dev.holdfast.suite.report.Verdict.FAIL;
import static dev.holdfast.suite.report.Verdict.PASS;
import static dev.holdfast.suite.report.Verdict.SKIP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunnerRulesTest extends WithRunner {
  private static String printedBy(Runner runner, Runnable body) {
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      Runners.withRunner(runner, body::run);
    } finally {
      System.setOut(original);
    }
    return printed.toString(UTF_8);
  }

  private static void mixedSuite() {
    group(
        "g",
        () -> {
          expectFailure("fixed");
          pass("fine", "fixed");
          check("broken").equal("a", () -> new int[] {1});
        });
  }

  @Test
  void rule43_theCurrentRunnerIsPerThread() {
    assertThat(
            CompletableFuture.supplyAsync(Runners::current, task -> new Thread(task).start())
                .join())
        .isEmpty();
    assertThat(Runners.current()).contains(runner);
    Runners.setCurrent(null);
    assertThatThrownBy(Runners::require).isInstanceOf(UsageError.class);
  }

  @Test
  void rule44_withRunnerRestoresThePreviousOne() {
    Runners.withRunner(Runners.silent(), () -> {});
    assertThatThrownBy(() -> Runners.withRunner(Runners.silent(), WithRunner::boom))
        .hasMessage("boom");
    assertThat(Runners.require()).isSameAs(runner);
  }

  @Test
  void rule45_createCallsTheFactoryWhichAtFirstMakesSimpleRunners() {
    assertThat(printedBy(Runners.create(), () -> group("g", () -> pass("a")))).contains("1 passed");
    Runners.setFactory(() -> runner);
    assertThat(Runners.create()).isSameAs(runner);
  }

  @Test
  void rule46_theSilentRunnerOnlyCountsAndTheSimpleOnePrints() {
    Runner silent = Runners.silent();
    assertThat(printedBy(silent, RunnerRulesTest::mixedSuite)).isEmpty();
    assertThat(silent.count(FAIL)).isOne();
    assertThat(silent.properties().get(ResultProperties.EXPECTED_VALUE)).contains("a");
    assertThat(printedBy(Runners.simple(), RunnerRulesTest::mixedSuite))
        .contains(
            "XPASS g/fixed",
            "FAIL g/broken: at RunnerRulesTest.java:",
            "expected value: \"a\"",
            "actual value: [1]",
            "1 passed, 1 failed, 1 passed unexpectedly")
        .doesNotContain("fine");
  }

  @Test
  void rule47_simpleCallbacksArePublicAndNeverThrow() {
    assertThat(
            Stream.of(SimpleCallbacks.class.getMethods())
                .filter(m -> m.getDeclaringClass() == SimpleCallbacks.class))
        .hasSize(8);
    Object unprintable =
        new Object() {
          @Override
          public String toString() {
            return boom().toString();
          }
        };
    String printed =
        printedBy(
            Runners.simple(),
            () -> {
              SimpleCallbacks.testEnd(runner);
              SimpleCallbacks.badCount(runner, 1, 2);
              SimpleCallbacks.badEndName(runner, "a", "b");
              SimpleCallbacks.finish(runner);
              check().equal(1, () -> unprintable);
            });
    assertThat(printed).contains("declares 2", "closed as \"b\"", "0 passed", "toString() threw");
  }

  @Test
  void rule48_everyCallbackCanBeReadAndReplaced() {
    Callbacks from = runner.callbacks().onTestBegin(r -> log.add("test"));
    Runner copy = Runners.silent();
    copy.callbacks()
        .onTestBegin(from.testBegin())
        .onTestEnd(from.testEnd())
        .onGroupBegin(from.groupBegin())
        .onGroupEnd(from.groupEnd())
        .onGroupSkipped(from.groupSkipped())
        .onBadCount(from.badCount())
        .onBadEndName(from.badEndName())
        .onFinish(from.finish());
    Runners.setCurrent(copy);
    begin("a", 0);
    pass("x");
    skip(1);
    group("s", () -> {});
    assertThatThrownBy(() -> end("b")).isInstanceOf(UsageError.class);
    assertThat(log)
        .containsExactly(
            "begin [a]", "test", "skipped s", "name a b", "count 2 0", "end [a]", "final []");
    assertThat(kinds).containsExactly(PASS);
  }

  @Test
  void rule49_testBeginPrecedesOperandsAndTestEndFollowsCounting() {
    runner
        .callbacks()
        .onTestBegin(r -> log.add("begin"))
        .onTestEnd(r -> log.add(r.kind().orElseThrow() + " " + r.count(r.kind().orElseThrow())));
    check().isTrue(() -> logged("operand", true));
    skip(1);
    pass("a");
    assertThat(log).containsExactly("begin", "operand", "PASS 1", "begin", "SKIP 1");
  }

  @Test
  void rule50_groupCallbacksSeeTheGroupOnThePath() {
    runner
        .callbacks()
        .onGroupBegin((r, name, count) -> log.add(name + " " + count.orElse(-1) + " " + r.path()));
    group("a", 1, () -> group("b", () -> {}));
    assertThat(log).startsWith("a 1 [a]", "b -1 [a, b]", "end [a, b]", "end [a]");
  }

  @Test
  void rule51_closingHasAFixedOrder() {
    begin("a", 1);
    assertThatThrownBy(() -> end("b")).isInstanceOf(UsageError.class);
    assertThat(log).containsExactly("begin [a]", "name a b", "count 0 1", "end [a]", "final []");
  }

  @Test
  void rule52_theNameIsSetFirstAndPersists() {
    assertThat(runner.name()).isEmpty();
    runner.callbacks().onGroupBegin((r, name, count) -> log.add(r.name()));
    skip(Specifier.when(r -> logged("asked " + r.name(), false)));
    begin("bare");
    group("block", () -> pass("check"));
    end();
    assertThat(log).startsWith("bare", "asked block", "block", "asked check");
    assertThat(runner.name()).isEqualTo("check");
  }

  @Test
  void rule53_pathAndStackAreSnapshots() {
    begin("a");
    begin("b");
    List<String> path = runner.path();
    List<String> stack = runner.stack();
    end();
    assertThat(path).containsExactly("a", "b");
    assertThat(stack).containsExactly("b", "a");
  }

  @Test
  void rule54_theAuxiliaryValueIsLeftAlone() {
    runner.setAuxiliary(log);
    mixedSuite();
    assertThat(runner.auxiliary()).isSameAs(log);
  }

  @Test
  void rule55_resetKeepsOnlyCallbacksAuxiliaryValueAndRunList() {
    runner.setAuxiliary("kept");
    apply(
        () -> {
          begin("g");
          skip("a");
          expectFailure("a");
          pass("a");
          runner.reset();
          assertThat(runner.count(SKIP)).isZero();
          assertThat(runner.name()).isEmpty();
          assertThat(runner.properties().snapshot()).isEmpty();
          assertThat(runner.path()).isEmpty();
          pass("a", "b");
        },
        "a");
    assertThat(kinds).containsExactly(SKIP, PASS, SKIP);
    assertThat(runner.auxiliary()).isEqualTo("kept");
  }
}
