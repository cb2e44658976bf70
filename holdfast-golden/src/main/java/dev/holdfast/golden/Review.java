package dev.holdfast.golden;

import dev.holdfast.suite.report.ConsoleReporter;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks a person about each failure. The end of their input means "quit". */
final class Review implements Approval {
  private final BufferedReader answers;
  private final PrintStream questions;
  private final ConsoleReporter display;
  private @Nullable Boolean answerForTheRest;

  Review(BufferedReader answers, PrintStream questions, boolean colour) {
    this.answers = answers;
    this.questions = questions;
    display = new ConsoleReporter(questions, colour, false);
  }

  @Override
  public boolean approves(Result result) {
    if (result.verdict() != Verdict.FAIL) {
      return false;
    }
    try {
      return answerForTheRest != null ? answerForTheRest : ask(result);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean ask(Result result) throws IOException {
    display.result(result);
    while (true) {
      questions.print("Accept this as expected? [y]es, [n]o, [a]ll the rest, [q]uit asking: ");
      questions.flush();
      String answer = Objects.toString(answers.readLine(), "q").strip().toLowerCase(Locale.ROOT);
      if (answer.matches("a|all|q|quit")) {
        answerForTheRest = answer.startsWith("a");
        return answerForTheRest;
      }
      if (answer.matches("y|yes|n|no")) {
        return answer.startsWith("y");
      }
    }
  }
}
