package dev.holdfast.suite;

import static dev.holdfast.suite.ResultProperties.ACTUAL_ERROR;
import static dev.holdfast.suite.ResultProperties.ACTUAL_VALUE;
import static dev.holdfast.suite.ResultProperties.EXPECTED_ERROR;
import static dev.holdfast.suite.ResultProperties.EXPECTED_VALUE;
import static dev.holdfast.suite.ResultProperties.KIND;
import static dev.holdfast.suite.ResultProperties.SOURCE_FILE;
import static dev.holdfast.suite.ResultProperties.SOURCE_LINE;
import static dev.holdfast.suite.ResultProperties.SOURCE_TEXT;
import static dev.holdfast.suite.Suite.begin;
import static dev.holdfast.suite.Suite.check;
import static dev.holdfast.suite.Suite.end;
import static dev.holdfast.suite.Suite.expectFailure;
import static dev.holdfast.suite.Suite.group;
import static dev.holdfast.suite.Suite.skip;
import static dev.holdfast.suite.report.Verdict.FAIL;
import static dev.holdfast.suite.report.Verdict.PASS;
import static dev.holdfast.suite.report.Verdict.SKIP;
import static dev.holdfast.suite.report.Verdict.XFAIL;
import static dev.holdfast.suite.report.Verdict.XPASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.suite.report.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResultRulesTest extends WithRunner {
  private final ResultProperties properties = runner.properties();

  private static void oneOfEachKind() {
    skip("skip");
    expectFailure("known");
    pass("pass");
    fail("fail");
    fail("known");
    pass("known", "skip");
  }

  @Test
  void rule34_eachKindHasACounter() {
    oneOfEachKind();
    fail("known");
    assertThat(Stream.of(PASS, FAIL, XFAIL, XPASS, SKIP).map(runner::count))
        .containsExactly(1L, 1L, 2L, 1L, 1L);
  }

  @Test
  void rule35_kindFollowsTheListsUntilTheOutcomeReplacesIt() {
    assertThat(runner.kind()).isEmpty();
    runner.callbacks().onTestBegin(r -> log.add(r.kind().map(Verdict::name).orElse("-")));
    oneOfEachKind();
    assertThat(log).containsExactly("-", "-", "XFAIL", "XFAIL", "SKIP");
    assertThat(kinds).containsExactly(PASS, FAIL, XFAIL, XPASS, SKIP);
  }

  @Test
  void rule36_passedMeansPassOrXfail() {
    runner.callbacks().onTestEnd(r -> log.add(r.passed() ? "yes" : "no"));
    oneOfEachKind();
    assertThat(log).containsExactly("yes", "no", "yes", "no", "no");
  }

  @Test
  void rule37_aRunSucceedsOnlyWithoutAnyFault() {
    List<Runnable> faults =
        List.of(
            () -> fail("a"),
            () -> pass("known"),
            () -> group("g", 1, () -> {}),
            () -> {
              begin("g");
              assertThatThrownBy(() -> end("h")).isInstanceOf(UsageError.class);
            },
            () -> begin("g"),
            () -> group("g", () -> begin("h")));
    for (Runnable fault : faults) {
      runner.reset();
      expectFailure("known");
      skip("skip");
      fail("known");
      pass("a", "skip");
      assertThat(runner.succeeded()).isTrue();
      fault.run();
      assertThat(runner.succeeded()).isFalse();
    }
  }

  @Test
  void rule38_propertiesLastUntilTheNextCheckStarts() {
    check().equal(1, () -> 2);
    group("g", () -> {});
    assertThat(properties.get(ACTUAL_VALUE)).contains(2);
    assertThat(check().isTrue(() -> !properties.has(ACTUAL_VALUE))).isEqualTo(PASS);
  }

  @Test
  void rule39_missingGivesTheDefaultAndNullIsAValue() {
    assertThat(properties.get("k")).isEmpty();
    assertThat(properties.get("k", "default")).isEqualTo("default");
    properties.set("k", 1);
    properties.set("k", null);
    assertThat(properties.get("k", "default")).isNull();
    assertThat(properties.has("k")).isTrue();
  }

  @Test
  void rule40_removingDeletesOnePropertyAndClearingAll() {
    List.of("a", "b", "c", "d").forEach(key -> properties.set(key, 1));
    List.of("a", "c", "missing").forEach(properties::remove);
    assertThat(properties.snapshot()).containsOnlyKeys("b", "d");
    properties.clear();
    assertThat(properties.snapshot()).isEmpty();
  }

  @Test
  void rule41_theListingIsAnImmutableSnapshot() {
    properties.set("a", 1);
    Map<String, Object> snapshot = properties.snapshot();
    properties.set("a", 2);
    assertThat(snapshot).containsEntry("a", 1).isUnmodifiable();
  }

  @Test
  void rule42_kindSourceValuesAndErrorsAreProperties() {
    int line = new Throwable().getStackTrace()[0].getLineNumber();
    check().equal(1, () -> 2);
    assertThat(properties.snapshot())
        .isEqualTo(
            Map.of(
                KIND,
                FAIL,
                SOURCE_FILE,
                "ResultRulesTest.java",
                SOURCE_LINE,
                line + 1,
                EXPECTED_VALUE,
                1,
                ACTUAL_VALUE,
                2));
    check().throwing(IOException.class, WithRunner::boom);
    assertThat(properties.snapshot())
        .containsEntry(EXPECTED_ERROR, IOException.class)
        .containsKey(ACTUAL_ERROR);
    check().isTrue("1 < 2");
    assertThat(properties.get(SOURCE_TEXT)).contains("1 < 2");
    properties.set(KIND, XPASS);
    assertThat(runner.kind()).contains(XPASS);
  }
}
