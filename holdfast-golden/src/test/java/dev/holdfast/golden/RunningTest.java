package dev.holdfast.golden;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunningTest extends WithCases {
  @Test
  void aCaseHasStepsInputStatusAndFiles() {
    cases(
        "a.txt",
        "text\n",
        "a.txt.stdin",
        "typed\n",
        "a.txt.out",
        "text\ntyped\n",
        "a.txt.status",
        "\uFEFF4\r\n",
        "a.txt.files/made",
        "text\n",
        "b.txt",
        "own\n",
        "b.txt.steps",
        "# its own\ntr a-z A-Z < {}\r\n",
        "b.txt.out",
        "OWN\n",
        "c.txt",
        "x\n",
        "c.txt.status",
        "5",
        "c.txt.files/missing",
        "");
    assertThat(lines(run("cp {} made", "cat made -; exit 4")))
        .containsExactly(
            "PASS a.txt",
            "PASS b.txt",
            "FAIL c.txt: it ended with status 4, not 5; it left no file missing; if that is right, delete c.txt.files/missing");
  }

  @Test
  void anyStatusPassesButNoAccident() {
    cases(
        "exit.sh",
        "exit 200",
        "exit.sh.out",
        "",
        "signal.sh",
        "kill -SEGV $$",
        "signal.sh.out",
        "",
        "silent.sh",
        "exit 1",
        "silent.sh.err",
        "{{...}}");
    assertThat(lines(run("sh {}")))
        .containsExactly(
            "PASS exit.sh",
            "FAIL signal.sh: it was killed by signal 11 (status 139)",
            "FAIL silent.sh: it printed no error");
    assertThat(lines(run("false", "true")).get(0)).endsWith("the step `false` ended with status 1");
    assertThat(lines(run("./missing {}")).get(0)).contains("could not be started");
  }

  @Test
  void aTimeOutEndsTheWholeTree() throws Exception {
    cases(
        "a.sh",
        "(sleep 600 & echo $! >> ../pids); sleep 600 & echo $! >> ../pids; wait",
        "a.sh.out",
        "",
        "../pids",
        "");
    assertThat(lines(run(golden("sh {}").timeout(Duration.ofSeconds(2)), null)))
        .containsExactly("FAIL a.sh: it timed out after 2 s");
    for (String pid : read("../pids").lines().toList()) {
      // A dead process that nobody has waited for has no command.
      assertThat(ProcessHandle.of(Long.parseLong(pid)).flatMap(process -> process.info().command()))
          .isEmpty();
    }
  }

  @Test
  void endlessOutputIsCutOff() {
    settings("max-output-bytes = 10000");
    cases("a.txt", "", "a.txt.out", "");
    assertThat(lines(run("yes"))).containsExactly("FAIL a.txt: it printed more than 10000 bytes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat {}",
        "cat < {}",
        "cat {} | cat",
        "cat \"{}\"; :",
        "cat '{}'; :",
        "sh -c 'cat {}'",
        "echo \"$(cat {})\""
      })
  void aNameStaysOneArgument(String command) {
    List<String> names =
        List.of("a b", "it's", "\"q\"", "$(false);*", "-n", "new\nline", "{}", "back\\slash");
    names.forEach(name -> cases(name + ".txt", "hi\n", name + ".txt.out", "hi\n"));
    assertAllPass(run(command), names.size());
  }

  /** A small folder is scanned for changes and a large one watched. */
  @ParameterizedTest
  @ValueSource(ints = {4, 40})
  void everyCaseSeesCleanSiblings(int count) throws IOException {
    String script =
        "cat data lib/more 0.txt > seen; test -e made || cat seen; echo x >> data; echo x > made; mkdir -p deep/er; rm 0.txt; ";
    for (int i = 0; i < count; i++) {
      cases(i + ".txt", "sibling\n", i + ".txt.out", "data\nmore\nsibling\n");
    }
    cases("data", "data\n", "lib/more", "more\n");
    assertAllPass(
        run(
            script
                + "case {} in *1.txt) rm -r lib;; *2.txt) rm -r \"$PWD\";; *) echo x >> lib/more;; esac"),
        count);
    assertThat(read("data")).isEqualTo("data\n");
    assertThat(project.resolve("cases/made")).doesNotExist();
  }

  @Test
  void relativePathsKeepTheirMeaning() {
    cases(
        "g/a.txt",
        "",
        "g/a.txt.out",
        "tool.sh --in=lib/x\nbuilt\nx\nx\n",
        "../lib/x",
        "x\n",
        "../out",
        "stale\n",
        "../tool.sh",
        "echo $0 $1; cat $2 ${1#*=}");
    assertAllPass(
        run(
            golden("sh tool.sh --in=lib/x made > out", "cat out lib/*").build("echo built > made"),
            null),
        1);
    assertThatThrownBy(() -> run(golden("true").build("exit 3"), null))
        .hasMessageContaining("build ended with status 3");
  }

  @Test
  void aStaleFileBesideTheCasesIsNotShared() throws IOException {
    cases("input1.c", "echo 1 > out.s", "out.input1.c", "1\n", "out.s", "stale\n");
    assertAllPass(
        run(Golden.in(Path.of(".")).from(project.resolve("cases")).run("sh {}", "cat out.s"), null),
        1);
    assertThat(read("out.s")).isEqualTo("stale\n");
  }

  @Test
  void filtersTameWhatVaries() {
    settings("[[golden.filters]]\nmatch = 'pid \\d+'\nreplace = 'pid N'");
    cases("a.sh", "echo pid $$ in $PWD/a.sh", "a.sh.out", "pid N in ./a.sh\n");
    assertAllPass(run("sh {}"), 1);
  }
}
