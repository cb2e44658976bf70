package dev.holdfast.golden;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.core.BadInput;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Summary;
import dev.holdfast.suite.report.Verdict;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class LayoutTest extends WithCases {
  @Test
  void findsEveryLayoutAndNestsFolders() {
    cases(
        "input01.c",
        "echo a",
        "out.input01.c",
        "a\n",
        "input02.c",
        "echo b >&2",
        "err.input02.c",
        "b\n",
        "g/x.sh",
        "echo c",
        "g/x.sh.expected",
        "c\n",
        "g/h/y.sh",
        "echo d; echo e >&2",
        "g/h/y.sh.out",
        "d\n",
        "g/h/y.sh.err",
        "e\n",
        "z.sh",
        "echo z",
        "z.out",
        "z\n",
        "helper.c",
        "",
        "runtests",
        "");
    assertThat(lines(run("sh {}")))
        .containsExactly(
            "PASS input01.c", "PASS input02.c", "PASS z.sh", "PASS g/x.sh", "PASS g/h/y.sh");
  }

  @Test
  void aLoneInputFailsAndALoneExpectationIsReported() {
    cases("a.txt", "", "a.txt.out", "", "b.txt", "", "gone.txt.out", "", "out.input9.c", "");
    Summary summary = run("cat {}");
    assertThat(lines(summary))
        .satisfiesExactly(
            a -> assertThat(a).isEqualTo("PASS a.txt"),
            b -> assertThat(b).startsWith("FAIL b.txt: it has no expectation"));
    assertThat(summary.warnings()).hasSize(2).allMatch(warning -> warning.contains("has no input"));
  }

  @Test
  void noCasesIsAnError() {
    cases("gone.txt.out", "");
    assertThatThrownBy(() -> run("cat {}"))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("no cases", "gone.txt.out");
    cases("a.txt", "");
    assertThatThrownBy(() -> run(golden("cat {}").only("typo"), null))
        .hasMessageContaining("No case matches typo");
  }

  @Test
  void readsExpectationsFromComments() {
    settings(
        """
        comment-marker = "#"
        [[golden.comments]]
        match = '# dies: (.*)'
        err = '$line: $1'
        status = 7
        """);
    cases(
        "a.sh",
        "cat # stdin: hi\n# expect: hi\nexit 3 # expect status: 3\n",
        "b.sh",
        "\necho '2: oops' >&2; exit 7 # dies: oops\n",
        "c.sh",
        "echo stray >&2; echo 1 # expect: 1\n",
        "d.sh",
        "true\n");
    assertThat(run("sh {}").results())
        .extracting(Result::verdict)
        .containsExactly(Verdict.PASS, Verdict.PASS, Verdict.FAIL, Verdict.FAIL);
  }

  @Test
  void listsSkipCasesAndExpectFailures() {
    settings("skip = ['slow', 'typo']\nexpected-failures = ['known*']");
    cases(
        "known1.txt",
        "a",
        "known1.txt.out",
        "b",
        "known2.txt",
        "a",
        "known2.txt.out",
        "a",
        "slow/x.txt",
        "");
    Summary summary = run("cat {}");
    assertThat(summary.results())
        .extracting(Result::verdict)
        .containsExactly(Verdict.XFAIL, Verdict.XPASS, Verdict.SKIP);
    assertThat(summary.succeeded()).isFalse();
    assertThat(summary.warnings()).singleElement().asString().contains("typo");
  }

  @Test
  void aBadFilterNamesItsLine() {
    cases("a.txt", "");
    settings("\n[[golden.filters]]\nmatch = 'x'\nreplace = '$1'\n");
    assertThatThrownBy(() -> run("cat {}"))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("line 3", "No group 1");
  }

  @TestFactory
  Stream<DynamicNode> casesRunFromATestFactory() {
    cases(
        "a.txt",
        "b\na\n",
        "a.txt.expected",
        "a\nb\n",
        "group/b.txt",
        "",
        "group/b.txt.expected",
        "");
    return GoldenTests.of(golden("sort {}"));
  }

  @Test
  void aFailingDynamicTestShowsTheDiff() {
    cases("a.txt", "new\n", "a.txt.expected", "old\n");
    try (Stream<DynamicNode> tests = GoldenTests.of(golden("cat {}"))) {
      DynamicTest test = (DynamicTest) tests.findFirst().orElseThrow();
      assertThatThrownBy(test.getExecutable()::execute)
          .isInstanceOf(AssertionError.class)
          .hasMessageContaining("-old\n+new");
    }
  }
}
