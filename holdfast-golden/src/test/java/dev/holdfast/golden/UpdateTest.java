package dev.holdfast.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.suite.report.Verdict;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.util.List;
import org.junit.jupiter.api.Test;

class UpdateTest extends WithCases {
  @Test
  void pinsNewCasesInTheFoldersLayout() throws IOException {
    cases(
        "input1.c",
        "echo one; exit 3",
        "input2.c",
        "echo bad >&2; exit 1",
        "input3.c",
        "printf '\\0\\377\\r\\n'");
    assertAllPass(update(golden("sh {}")), 3);
    assertThat(List.of(read("out.input1.c"), read("status.input1.c"), read("err.input2.c")))
        .containsExactly("one\n", "3\n", "bad\n");
    assertThat(project.resolve("cases/out.input3.c"))
        .hasBinaryContent(new byte[] {0, -1, '\r', '\n'});
    assertAllPass(run("sh {}"), 3);
    assertThat(run("sh {}; exit 9").count(Verdict.FAIL)).isEqualTo(3);
  }

  @Test
  void touchesOnlyCasesThatRanAndEndedNormally() throws IOException {
    settings("expected-failures = ['known.sh']");
    for (String name : List.of("picked", "other", "known", "killed")) {
      cases(
          name + ".sh",
          "echo new" + (name.equals("killed") ? "; kill -9 $$" : ""),
          name + ".sh.out",
          "old\n");
    }
    assertThat(update(golden("sh {}").only("picked.sh", "k*")).succeeded()).isFalse();
    assertThat(
            List.of(
                read("picked.sh.out"),
                read("other.sh.out"),
                read("known.sh.out"),
                read("killed.sh.out")))
        .containsExactly("new\n", "old\n", "old\n", "old\n");
  }

  @Test
  void anErrorCaseThatNowSucceedsIsPinnedAsSuch() {
    cases(
        "a.sh",
        "echo fine",
        "a.sh.err",
        "bad\n",
        "b.sh",
        "echo bad >&2; exit 1",
        "b.sh.out",
        "fine\n");
    update(golden("sh {}"));
    assertAllPass(run("sh {}"), 2);
    assertThat(run("false").count(Verdict.FAIL)).isEqualTo(2);
  }

  @Test
  void reviewWritesWhatIsAccepted() throws IOException {
    List.of("a", "b", "c")
        .forEach(name -> cases(name + ".txt", "new\n", name + ".txt.out", "old\n"));
    run(
        golden("cat {}"),
        new Review(
            new BufferedReader(new StringReader("n\nwhat?\ny\n")),
            new PrintStream(progress, true, UTF_8),
            false));
    assertThat(List.of(read("a.txt.out"), read("b.txt.out"), read("c.txt.out")))
        .containsExactly("old\n", "new\n", "old\n");
    assertThat(progress.toString(UTF_8)).contains("+new", "[y]es");
  }
}
