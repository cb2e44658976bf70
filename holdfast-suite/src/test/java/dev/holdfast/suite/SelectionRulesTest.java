package dev.holdfast.suite;

import static dev.holdfast.suite.Specifier.all;
import static dev.holdfast.suite.Specifier.any;
import static dev.holdfast.suite.Specifier.named;
import static dev.holdfast.suite.Specifier.nth;
import static dev.holdfast.suite.Specifier.when;
import static dev.holdfast.suite.Suite.apply;
import static dev.holdfast.suite.Suite.begin;
import static dev.holdfast.suite.Suite.check;
import static dev.holdfast.suite.Suite.end;
import static dev.holdfast.suite.Suite.expectFailure;
import static dev.holdfast.suite.Suite.expectFailureInGroup;
import static dev.holdfast.suite.Suite.group;
import static dev.holdfast.suite.Suite.skip;
import static dev.holdfast.suite.report.Verdict.FAIL;
import static dev.holdfast.suite.report.Verdict.PASS;
import static dev.holdfast.suite.report.Verdict.SKIP;
import static dev.holdfast.suite.report.Verdict.XFAIL;
import static dev.holdfast.suite.report.Verdict.XPASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SelectionRulesTest extends WithRunner {
  private List<Boolean> fourAnswers(Specifier specifier) {
    return Stream.generate(() -> specifier.matches(runner)).limit(4).toList();
  }

  @Test
  void rule18_aNameSpecifierMatchesExactly() {
    skip(named("ab"), when(r -> r.name().endsWith("!")));
    pass("ab", "a", "abc", "AB", "x!");
    assertThat(kinds).containsExactly(SKIP, PASS, PASS, PASS, SKIP);
  }

  @Test
  void rule19_nthCountsItsConsultations() {
    assertThat(fourAnswers(nth(2, 2))).containsExactly(false, true, true, false);
    assertThat(fourAnswers(nth(1))).containsExactly(true, false, false, false);
    assertThat(fourAnswers(nth(1, 0))).containsOnly(false);
    assertThat(fourAnswers(nth(2, Integer.MAX_VALUE))).containsExactly(false, true, true, true);
    assertThatThrownBy(() -> nth(0)).isInstanceOf(UsageError.class);
    assertThatThrownBy(() -> nth(1, -1)).isInstanceOf(UsageError.class);
  }

  @Test
  void rule20_anyAndAllConsultEveryMember() {
    assertThat(any(spy("a", true), spy("b", false)).matches(runner)).isTrue();
    assertThat(all(spy("c", false), spy("d", true)).matches(runner)).isFalse();
    assertThat(log).containsExactly("a", "b", "c", "d");
    assertThat(any().matches(runner)).isFalse();
    assertThat(all().matches(runner)).isTrue();
  }

  @Test
  void rule21_stringsAndIntegersAreSpecifiers() {
    apply(() -> pass("a", "b", "c"), 1, "c");
    skip(2, any("z"));
    pass("a", "b", "c", "z");
    assertThat(kinds).containsExactly(PASS, SKIP, PASS, SKIP, SKIP, PASS, SKIP);
    assertThatThrownBy(() -> skip(1.5)).isInstanceOf(UsageError.class);
  }

  @Test
  void rule22_everyVariadicPositionAcceptsNothing() {
    skip();
    expectFailure();
    expectFailureInGroup();
    apply(() -> apply(runner, () -> pass("a")));
    assertThat(kinds).containsExactly(PASS);
  }

  @Test
  void rule23_aCheckConsultsEveryEntryOfEveryListInOrder() {
    Specifier twice = spy("twice", true);
    expectFailure(spy("failure", true), twice);
    skip(spy("skip", true), twice);
    apply(() -> pass("a"), spy("run 1", true), spy("run 2", false));
    assertThat(log).containsExactly("run 1", "run 2", "skip", "twice", "failure", "twice");
  }

  @Test
  void rule24_blockGroupsConsultOnlyTheSkipListAndBeginNone() {
    skip(spy("skip", false));
    expectFailure(spy("failure", false));
    apply(
        () -> {
          begin("bare");
          group("block", () -> {});
        },
        spy("run", false));
    assertThat(log)
        .containsExactly("begin [bare]", "skip", "begin [bare, block]", "end [bare, block]");
  }

  @Test
  void rule25_aSkippedGroupRunsNothingAndAddsOneSkip() {
    begin("outer");
    skip("a");
    group("a", () -> pass("x", "y"));
    assertThat(log).containsExactly("begin [outer]", "skipped a");
    assertThat(kinds).isEmpty();
    assertThat(runner.count(SKIP)).isOne();
  }

  @Test
  void rule26_skipEntriesLastUntilTheirGroupCloses() {
    group(
        "outer",
        () -> {
          skip("a");
          group("block", () -> pass("a"));
          begin("bare");
          pass("a");
          end();
          pass("a");
        });
    pass("a");
    assertThat(kinds).containsExactly(SKIP, SKIP, SKIP, PASS);
  }

  @Test
  void rule27_expectedFailuresOutliveEndUnlessScoped() {
    group(
        "g",
        () -> {
          expectFailure("lasting");
          expectFailureInGroup("scoped");
          group("inner", () -> fail("scoped"));
          fail("scoped");
        });
    fail("lasting");
    fail("scoped");
    assertThat(kinds).containsExactly(XFAIL, XFAIL, XFAIL, FAIL);
  }

  @Test
  void rule28_entriesOutsideAllGroupsLastUntilReset() {
    skip("a");
    expectFailureInGroup("b");
    group("g", () -> {});
    pass("a", "b");
    runner.reset();
    pass("a", "b");
    assertThat(kinds).containsExactly(SKIP, XPASS, PASS, PASS);
  }

  @Test
  void rule29_anExpectedFailureStillRuns() {
    expectFailure(2);
    fail("a");
    pass("b");
    assertThat(kinds).containsExactly(XFAIL, XPASS);
  }

  @Test
  void rule30_aCheckOnBothListsStartsAsXfailAndEndsAsSkip() {
    runner.callbacks().onTestBegin(r -> kinds.add(r.kind().orElseThrow()));
    skip("a");
    expectFailure("a");
    check("a").isTrue(() -> logged("ran", true));
    assertThat(kinds).containsExactly(XFAIL, SKIP);
    assertThat(log).isEmpty();
  }

  @Test
  void rule31_applyUsesTheGivenTheCurrentOrANewRunner() {
    Runner given = Runners.silent();
    apply(given, () -> pass("a"));
    apply(() -> pass("b", "c"));
    assertThat(List.of(given.count(PASS), runner.count(PASS))).containsExactly(1L, 2L);
    assertThat(log).isEmpty();
    leaveToFactory();
    apply(() -> pass("d"));
    apply(() -> group("g", () -> {}));
    assertThat(log).containsExactly("final []", "begin [g]", "end [g]", "final []");
    assertThat(Runners.current()).isEmpty();
  }

  @Test
  void rule32_underApplyOnlySelectedUnskippedChecksRun() {
    skip("b");
    apply(() -> pass("a", "b", "c"), "a", "b");
    apply(() -> pass("c"));
    assertThat(kinds).containsExactly(PASS, SKIP, SKIP, PASS);
  }

  @Test
  void rule33_nestedAppliesIntersectAndRestore() {
    apply(
        () -> {
          apply(() -> pass("a", "b", "c"), "b", "c");
          assertThatThrownBy(() -> apply(WithRunner::boom, "z")).hasMessage("boom");
          assertThatThrownBy(() -> apply(Runners.silent(), WithRunner::boom)).hasMessage("boom");
          pass("a", "c");
        },
        "a",
        "b");
    assertThat(kinds).containsExactly(SKIP, PASS, SKIP, PASS, SKIP);
  }
}
