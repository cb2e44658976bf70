package dev.holdfast.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.findings.FindingsReport;
import dev.holdfast.core.findings.ReplayFile;
import dev.holdfast.suite.report.JUnitXmlReporter;
import dev.holdfast.suite.report.JsonReporter;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Reporter;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.TapReporter;
import dev.holdfast.suite.report.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFormatTest {
  @TempDir Path directory;

  record Body(List<String> exchanges) {}

  @Test
  void eachFormatReplacesOnlyItsOwnOutput() throws IOException {
    assertThat(findAcceptingFormats(render(JsonReporter::new))).containsExactly(ResultFormat.JSON);
    assertThat(findAcceptingFormats(render(JUnitXmlReporter::new)))
        .containsExactly(ResultFormat.JUNIT_XML);
    assertThat(findAcceptingFormats(render(TapReporter::new))).containsExactly(ResultFormat.TAP);

    Path file = directory.resolve("result");
    new FindingsReport(Map.of(), List.of(), List.of()).writeJson(file);
    assertThat(findAcceptingFormats(file)).containsExactly(ResultFormat.JSON);
    ReplayFile.write(file, "replies", new Body(List.of()));
    assertThat(findAcceptingFormats(file)).containsExactly(ResultFormat.REPLIES);
    ReplayFile.write(file, "web", new Body(List.of()));
    assertThat(findAcceptingFormats(file)).isEmpty();
  }

  @Test
  void absentAndEmptyFilesAreReplaceable() throws IOException {
    assertThat(findAcceptingFormats("")).containsExactly(ResultFormat.values());
    assertThat(findAcceptingFormats(directory.resolve("new/result")))
        .containsExactly(ResultFormat.values());
  }

  @Test
  void foreignFilesAreRejected() throws IOException {
    for (String content :
        List.of(
            "class Cart {}",
            "{\"version\": 1, \"summary\": {}, \"dependencies\": {}}",
            "{\"version\": 1, \"summary\": ",
            render(JsonReporter::new) + "my notes",
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<project/>",
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"CartTest\" time=\"1\">",
            "TAP version 13\n",
            "TAP version 13\n1..1\nok 1 - from another tool\n",
            "<!doctype html>\n<title>Notes</title>")) {
      assertThat(findAcceptingFormats(content)).as(content).isEmpty();
    }
    assertThat(findAcceptingFormats(directory)).isEmpty();
  }

  private static String render(Function<Appendable, Reporter> format) {
    StringBuilder text = new StringBuilder();
    Report report = new Report("check", List.of(format.apply(text)));
    for (Verdict verdict : Verdict.values()) {
      report.add(Result.of(List.of("Cart"), "total", verdict).withDetail("one\ntwo \u0145"));
    }
    report.problem("a problem");
    report.warning("a warning");
    report.finish();
    return text.toString();
  }

  private List<ResultFormat> findAcceptingFormats(String content) throws IOException {
    return findAcceptingFormats(Files.writeString(directory.resolve("result"), content));
  }

  private static List<ResultFormat> findAcceptingFormats(Path file) {
    List<ResultFormat> formats = new ArrayList<>(List.of(ResultFormat.values()));
    formats.removeIf(format -> isRejected(format, file));
    return formats;
  }

  private static boolean isRejected(ResultFormat format, Path file) {
    try {
      format.requireReplaceable(file, "--out");
      return false;
    } catch (BadInput e) {
      assertThat(e).hasMessageContaining(file.toString());
      return true;
    }
  }
}
