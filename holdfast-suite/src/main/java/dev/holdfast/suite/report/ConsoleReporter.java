package dev.holdfast.suite.report;

import java.io.Flushable;
import java.io.IOException;

/** Prints failures and unexpected passes as they come, then a summary. */
public final class ConsoleReporter implements Reporter {
  private static final int RED = 31;
  private static final int GREEN = 32;
  private static final int YELLOW = 33;
  private static final int CYAN = 36;

  private final Appendable out;
  private final boolean colour;
  private final boolean verbose;

  /** A verbose reporter also prints a line for each pass, expected failure and skip. */
  public ConsoleReporter(Appendable out, boolean colour, boolean verbose) {
    this.out = out;
    this.colour = colour;
    this.verbose = verbose;
  }

  @Override
  public void result(Result result) throws IOException {
    Verdict verdict = result.verdict();
    if (!verdict.failsRun() && !verbose) {
      return;
    }
    int tint = verdict.failsRun() ? RED : verdict == Verdict.PASS ? GREEN : YELLOW;
    StringBuilder text = new StringBuilder(paint(tint, verdict.name()));
    text.append(' ').append(Escapes.oneLine(result.id()));
    if (!result.message().isEmpty()) {
      text.append(": ").append(Escapes.printable(result.message()));
    }
    text.append('\n');
    if (verdict.failsRun() && !result.detail().isEmpty()) {
      appendDetail(text, result.detail());
    }
    print(text);
  }

  private void appendDetail(StringBuilder text, String detail) {
    boolean inDiff = false;
    for (String line : Escapes.printable(detail).split("\r?\n")) {
      inDiff =
          line.startsWith("--- ")
              || line.startsWith("@@")
              || (inDiff && line.matches("(?s)[-+ \\\\].*"));
      text.append("    ").append(inDiff ? paintDiff(line) : line).append('\n');
    }
  }

  private String paintDiff(String line) {
    switch (line.charAt(0)) {
      case '-':
        return paint(RED, line);
      case '+':
        return paint(GREEN, line);
      case '@':
        return paint(CYAN, line);
      default:
        return line;
    }
  }

  @Override
  public void finish(Summary summary) throws IOException {
    for (String warning : summary.warnings()) {
      print(paint(YELLOW, "WARNING") + " " + Escapes.printable(warning) + "\n");
    }
    for (String problem : summary.problems()) {
      print(paint(RED, "PROBLEM") + " " + Escapes.printable(problem) + "\n");
    }
    for (String reason : summary.inconclusiveReasons()) {
      print(paint(YELLOW, "INCONCLUSIVE") + " " + Escapes.printable(reason) + "\n");
    }
    print(
        paint(summary.succeeded() ? GREEN : summary.failed() ? RED : YELLOW, summary.toString())
            + "\n");
  }

  private String paint(int tint, String text) {
    return colour ? "\033[" + tint + "m" + text + "\033[0m" : text;
  }

  private void print(CharSequence text) throws IOException {
    out.append(text);
    if (out instanceof Flushable) {
      ((Flushable) out).flush();
    }
  }
}
