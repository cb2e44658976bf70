package dev.holdfast.suite.report;

import java.io.IOException;

/**
 * Writes TAP 13. An expected failure is a TODO. An unexpected pass is a plain "not ok", because
 * harnesses let a passing TODO through.
 */
public final class TapReporter implements Reporter {
  private final Appendable out;
  private int number;

  public TapReporter(Appendable out) {
    this.out = out;
  }

  @Override
  public void result(Result result) throws IOException {
    Verdict verdict = result.verdict();
    point(verdict == Verdict.PASS || verdict == Verdict.SKIP, result.id());
    if (verdict == Verdict.SKIP || verdict == Verdict.XFAIL) {
      String directive = verdict == Verdict.SKIP ? "# SKIP " : "# TODO ";
      out.append(' ').append((directive + Escapes.oneLine(result.message())).trim());
    }
    out.append('\n');
    if (verdict.failsRun()) {
      out.append("  ---\n  verdict: ").append(verdict.name());
      out.append("\n  message: ").append(Escapes.json(result.message()));
      out.append("\n  detail: ").append(Escapes.json(result.detail())).append("\n  ...\n");
    }
  }

  @Override
  public void finish(Summary summary) throws IOException {
    for (String problem : summary.problems()) {
      point(false, problem);
      out.append('\n');
    }
    for (String reason : summary.inconclusiveReasons()) {
      point(false, "inconclusive: " + reason);
      out.append('\n');
    }
    if (number == 0) {
      out.append("TAP version 13\n");
    }
    for (String warning : summary.warnings()) {
      out.append("# ").append(Escapes.oneLine(warning)).append('\n');
    }
    out.append("1.." + number + "\n");
  }

  private void point(boolean ok, String description) throws IOException {
    if (number++ == 0) {
      out.append("TAP version 13\n");
    }
    out.append(ok ? "ok " : "not ok ").append(number + " - ");
    out.append(Escapes.oneLine(description.replace("\\", "\\\\").replace("#", "\\#")));
  }
}
