package dev.holdfast.suite;

import static dev.holdfast.suite.Suite.begin;
import static dev.holdfast.suite.Suite.end;
import static dev.holdfast.suite.Suite.group;
import static dev.holdfast.suite.Suite.skip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class GroupRulesTest extends WithRunner {
  @Test
  void rule10_beginInstallsARunnerFromTheFactory() {
    leaveToFactory();
    begin("a");
    assertThat(Runners.require()).isSameAs(runner);
    assertThat(runner.path()).containsExactly("a");
  }

  @Test
  void rule11_endClosesTheInnermostGroupOrThrows() {
    begin("a");
    begin("b");
    end();
    assertThat(runner.path()).containsExactly("a");
    end("a");
    assertThatThrownBy(Suite::end).isInstanceOf(UsageError.class);
  }

  @Test
  void rule12_aBlockGroupAlwaysCloses() {
    leaveToFactory();
    group("empty", () -> {});
    assertThatThrownBy(
            () ->
                group(
                    "a",
                    () -> {
                      begin("left open");
                      boom();
                    }))
        .hasMessage("boom");
    assertThat(log)
        .containsExactly(
            "begin [empty]",
            "end [empty]",
            "final []",
            "begin [a]",
            "begin [a, left open]",
            "end [a, left open]",
            "end [a]",
            "final []");
    assertThat(Runners.current()).isEmpty();
  }

  @Test
  void rule13_cleanupRunsOnceInsideItsGroupUnlessSkipped() {
    skip("skipped");
    group("skipped", () -> log.add("body"), () -> log.add("cleanup"));
    assertThat(log).doesNotContain("body", "cleanup");
    log.clear();
    IOException second = new IOException();
    assertThatThrownBy(
            () ->
                group(
                    "a",
                    WithRunner::boom,
                    () -> {
                      log.add("cleanup " + runner.path());
                      throw second;
                    }))
        .hasMessage("boom")
        .hasSuppressedException(second);
    assertThat(log).containsExactly("begin [a]", "cleanup [a]", "end [a]", "final []");
  }

  @Test
  void rule14_aDeclaredCountCoversDirectChildren() {
    skip("skipped");
    group(
        "a",
        4,
        () -> {
          pass("run", "skipped");
          group("inner", () -> pass("x", "y", "z"));
          group("skipped", () -> pass("x", "y"));
        });
    assertThat(runner.succeeded()).isTrue();
  }

  @Test
  void rule15_aCountMismatchFiresBadCountAndFailsTheRun() {
    try (Group unused = begin("a", 2)) {
      pass("only");
    }
    assertThat(log).contains("count 1 2");
    assertThat(runner.succeeded()).isFalse();
  }

  @Test
  void rule16_aWrongClosingNameFiresClosesAndThrows() {
    begin("a");
    assertThatThrownBy(() -> end("b")).isInstanceOf(UsageError.class);
    assertThat(log).contains("name a b");
    assertThat(runner.path()).isEmpty();
  }

  @Test
  void rule17_theOutermostEndFiresFinalOnceThenUninstalls() {
    leaveToFactory();
    runner
        .callbacks()
        .onFinish(
            r -> {
              log.add("final " + Runners.current().isPresent());
              boom();
            });
    begin("a");
    group("b", () -> {});
    assertThatThrownBy(Suite::end).hasMessage("boom");
    assertThat(log).containsOnlyOnce("final true");
    assertThat(Runners.current()).isEmpty();
  }
}
