package dev.holdfast.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.suite.report.Summary;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ExitStatusTest extends WithCases {
  private static final String TRACE = "Exception in thread \"main\" java.lang.Error: broken";

  private void addCase(String name, String script) {
    cases(name + ".sh", "echo ok; " + script, name + ".sh.out", "ok\n");
  }

  @Test
  void unexpectedErrorOutputFailsUnlessTheStatusIsStatedOrZero() {
    addCase("crash", "echo broken >&2; exit 2");
    addCase("expected", "echo broken >&2; exit 2");
    addCase("notice", "echo 'Picked up JAVA_TOOL_OPTIONS: -Xmx1g' >&2; exit 2");
    addCase("silent", "exit 2");
    addCase("stated", "echo broken >&2; exit 2");
    addCase("thread", "echo '" + TRACE + "' >&2");
    addCase("warning", "echo deprecated >&2");
    cases("expected.sh.err", "broken\n", "stated.sh.status", "2");

    assertThat(lines(run("sh {}")))
        .containsExactly(
            "FAIL crash.sh: it ended with status 2 and unexpected error output",
            "PASS expected.sh",
            "PASS notice.sh",
            "PASS silent.sh",
            "PASS stated.sh",
            "FAIL thread.sh: a thread ended with an uncaught exception",
            "PASS warning.sh");
  }

  @Test
  void aStatedStatusAcceptsAnUncaughtExceptionOnlyWithAnErrorFile() {
    addCase("java", "echo '" + TRACE + "' >&2; exit 1");
    addCase("logged", "echo 'Traceback (most recent call last):' >&2");
    addCase("python", "echo 'Traceback (most recent call last):' >&2; exit 1");
    cases("java.sh.status", "1", "python.sh.status", "1");

    assertThat(lines(run("sh {}")))
        .containsExactly(
            "FAIL java.sh: a thread ended with an uncaught exception",
            "PASS logged.sh",
            "FAIL python.sh: a thread ended with an uncaught exception");
    update(golden("sh {}"));
    assertAllPass(run("sh {}"), 3);
  }

  @Test
  void updateWritesAndReportsTheErrorOutputOfACrash() throws IOException {
    addCase("a", "echo '" + TRACE + "' >&2; exit 1");

    assertThat(update(golden("sh {}")).warnings())
        .containsExactly("a.sh was updated to expect an error: " + TRACE);
    assertThat(read("a.sh.err")).isEqualTo(TRACE + "\n");
    assertAllPass(run("sh {}"), 1);
  }

  @Test
  void anUpdatedSilentStatusDoesNotAcceptALaterCrash() {
    addCase("a", "exit 1");
    assertThat(update(golden("sh {}")).warnings()).isEmpty();
    assertAllPass(run("sh {}"), 1);

    addCase("a", "echo '" + TRACE + "' >&2; exit 1");
    assertThat(lines(run("sh {}")))
        .containsExactly("FAIL a.sh: error output differs from a.sh.err (no text is expected)");
  }

  @Test
  void aRunThatSkipsEveryCaseIsInconclusive() {
    settings("skip = ['*']");
    addCase("a", "");

    Summary summary = run("sh {}");
    assertThat(summary.failed()).isFalse();
    assertThat(summary.inconclusiveReasons()).singleElement().asString().contains("No case");
  }
}
