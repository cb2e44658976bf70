package dev.holdfast.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.Progress;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Summary;
import dev.holdfast.suite.report.Verdict;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A project folder with the cases in {@code cases/}, run through the library. */
abstract class WithCases {
  @TempDir Path project;
  final ByteArrayOutputStream progress = new ByteArrayOutputStream();

  /** Writes files under {@code cases/}: a name, its content, the next name, and so on. */
  void cases(String... namesAndContents) {
    for (int i = 0; i < namesAndContents.length; i += 2) {
      AtomicFiles.write(
          project.resolve("cases").resolve(namesAndContents[i]).normalize(),
          namesAndContents[i + 1]);
    }
  }

  void settings(String table) {
    AtomicFiles.write(project.resolve("holdfast.toml"), "[golden]\n" + table);
  }

  String read(String name) throws IOException {
    return Files.readString(project.resolve("cases").resolve(name));
  }

  Golden golden(String... steps) {
    return Golden.in(Path.of("cases")).from(project).run(steps);
  }

  Summary run(String... steps) {
    return run(golden(steps), null);
  }

  Summary update(Golden golden) {
    return run(golden, result -> true);
  }

  Summary run(Golden golden, Approval approval) {
    return run(golden, approval, 2);
  }

  Summary run(Golden golden, Approval approval, int jobs) {
    Report report = new Report("golden", List.of());
    try (Session session =
        golden.open(new Progress(new PrintStream(progress, true, UTF_8), false))) {
      session.run(jobs, approval, report);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    return report.finish();
  }

  static List<String> lines(Summary summary) {
    return summary.results().stream().map(Result::toString).toList();
  }

  static void assertAllPass(Summary summary, int count) {
    assertThat(summary.results())
        .hasSize(count)
        .allSatisfy(
            result ->
                assertThat(result.verdict())
                    .as(result + "\n" + result.detail())
                    .isEqualTo(Verdict.PASS));
  }
}
