package dev.holdfast.suite.report;

import static dev.holdfast.suite.report.Escapes.xmlAttribute;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;

/** Writes the XML that CI servers read. An expected failure shows as skipped. Save it as UTF-8. */
public final class JUnitXmlReporter implements Reporter {
  private final Appendable out;

  public JUnitXmlReporter(Appendable out) {
    this.out = out;
  }

  @Override
  public void finish(Summary summary) throws IOException {
    Duration time =
        summary.results().stream().map(Result::time).reduce(Duration.ZERO, Duration::plus);
    out.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite");
    attribute("name", summary.title());
    int errorCount = summary.problems().size() + summary.inconclusiveReasons().size();
    attribute("tests", summary.results().size() + errorCount);
    attribute("failures", summary.count(Verdict.FAIL) + summary.count(Verdict.XPASS));
    attribute("errors", errorCount);
    attribute("skipped", summary.count(Verdict.SKIP) + summary.count(Verdict.XFAIL));
    attribute("time", seconds(time));
    out.append(">\n");
    for (Result result : summary.results()) {
      testCase(summary.title(), result);
    }
    for (String problem : summary.problems()) {
      open(summary.title(), problem, Duration.ZERO);
      close("error", problem, "");
    }
    for (String reason : summary.inconclusiveReasons()) {
      open(summary.title(), "inconclusive: " + reason, Duration.ZERO);
      close("error", "inconclusive: " + reason, "");
    }
    if (!summary.warnings().isEmpty()) {
      out.append("  <system-err>")
          .append(Escapes.xml(String.join("\n", summary.warnings())))
          .append("</system-err>\n");
    }
    out.append("</testsuite>\n");
  }

  private void testCase(String title, Result result) throws IOException {
    open(
        result.groups().isEmpty() ? title : String.join(".", result.groups()),
        result.name(),
        result.time());
    Verdict verdict = result.verdict();
    if (verdict == Verdict.PASS) {
      out.append("/>\n");
    } else {
      String prefix =
          verdict == Verdict.XFAIL || verdict == Verdict.XPASS ? verdict.phrase() + ": " : "";
      close(verdict.failsRun() ? "failure" : "skipped", prefix + result.message(), result.detail());
    }
  }

  private void open(String className, String name, Duration time) throws IOException {
    out.append("  <testcase");
    attribute("classname", className);
    attribute("name", name);
    attribute("time", seconds(time));
  }

  private void close(String element, String message, String detail) throws IOException {
    out.append(">\n    <").append(element);
    attribute("message", message);
    out.append('>').append(Escapes.xml(detail)).append("</" + element + ">\n  </testcase>\n");
  }

  private void attribute(String name, Object value) throws IOException {
    out.append(' ').append(name).append('=').append(xmlAttribute(value.toString()));
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }
}
