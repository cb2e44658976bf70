package dev.holdfast.suite;

import dev.holdfast.suite.report.Verdict;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A named check. Each method judges once and returns the verdict; a failure never throws. An
 * expected value may be given plainly or, if computing it can fail or is costly, as a lambda.
 */
public final class Check {
  private final Runner runner;
  private final String name;

  Check(Runner runner, String name) {
    this.runner = runner;
    this.name = name;
  }

  public Verdict isTrue(Operand<?> condition) {
    return judge(null, () -> Boolean.TRUE.equals(actual(condition)));
  }

  /** Checks a condition given as one Java expression. See {@link Source}. */
  public Verdict isTrue(String expression, Class<?>... imports) {
    Operand<?> condition = Source.expression(expression, imports);
    return judge(expression, () -> Boolean.TRUE.equals(actual(condition)));
  }

  /** Passes if both are the same object. */
  public Verdict same(@Nullable Operand<?> expected, Operand<?> actual) {
    return judge(null, () -> expected(expected) == actual(actual));
  }

  public Verdict same(Object expected, Operand<?> actual) {
    return same(() -> expected, actual);
  }

  /** Passes if both are the same object, or equal boxed primitives of one type. */
  public Verdict equivalent(@Nullable Operand<?> expected, Operand<?> actual) {
    return judge(null, () -> Comparisons.equivalent(expected(expected), actual(actual)));
  }

  public Verdict equivalent(Object expected, Operand<?> actual) {
    return equivalent(() -> expected, actual);
  }

  /** Passes if both are equal. Arrays are compared by content, also inside lists and maps. */
  public Verdict equal(@Nullable Operand<?> expected, Operand<?> actual) {
    return judge(null, () -> Comparisons.deeplyEqual(expected(expected), actual(actual)));
  }

  public Verdict equal(Object expected, Operand<?> actual) {
    return equal(() -> expected, actual);
  }

  /** Passes if the two numbers differ by no more than the tolerance. */
  public Verdict closeTo(
      Operand<? extends Number> expected,
      Operand<? extends Number> actual,
      Operand<? extends Number> tolerance) {
    return judge(
        null,
        () ->
            Comparisons.close(
                note(ResultProperties.EXPECTED_VALUE, expected.get()),
                note(ResultProperties.ACTUAL_VALUE, actual.get()),
                note(ResultProperties.TOLERANCE, tolerance.get())));
  }

  public Verdict closeTo(Number expected, Operand<? extends Number> actual, Number tolerance) {
    return closeTo(() -> expected, actual, () -> tolerance);
  }

  /** Passes if the body throws anything. */
  public Verdict throwing(Body<?> body) {
    return throwing(Throwable.class, body);
  }

  /** Passes if the body throws this class or a subclass. */
  public Verdict throwing(Class<? extends Throwable> type, Body<?> body) {
    return judgeThrowing(type, type::isInstance, body);
  }

  /** Passes if the body throws something that the predicate accepts. */
  public Verdict throwing(Predicate<? super Throwable> accepted, Body<?> body) {
    return judgeThrowing(accepted, accepted, body);
  }

  private Verdict judgeThrowing(
      Object expected, Predicate<? super Throwable> accepted, Body<?> body) {
    return judge(
        null,
        () -> {
          note(ResultProperties.EXPECTED_ERROR, expected);
          try {
            body.run();
          } catch (Throwable thrown) {
            return accepted.test(note(ResultProperties.ACTUAL_ERROR, thrown));
          }
          return false;
        });
  }

  private Verdict judge(@Nullable String sourceText, Operand<Boolean> holds) {
    runner.start(name);
    runner.properties().clear();
    noteSource(sourceText);
    Selection.Choice choice = runner.selection().consult(runner);
    if (choice.failureExpected || choice.skipped) {
      note(ResultProperties.KIND, choice.failureExpected ? Verdict.XFAIL : Verdict.SKIP);
    }
    runner.callbacks().testBegin().accept(runner);
    Verdict verdict =
        choice.skipped ? Verdict.SKIP : Verdict.of(evaluate(holds), choice.failureExpected);
    note(ResultProperties.KIND, verdict);
    runner.tally(verdict);
    runner.callbacks().testEnd().accept(runner);
    return verdict;
  }

  private boolean evaluate(Operand<Boolean> holds) {
    try {
      return holds.get();
    } catch (Throwable thrown) {
      note(ResultProperties.ACTUAL_ERROR, thrown);
      return false;
    }
  }

  private void noteSource(@Nullable String text) {
    if (text != null) {
      note(ResultProperties.SOURCE_TEXT, text);
    }
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (!frame.getClassName().equals(Check.class.getName())) {
        if (frame.getFileName() != null && frame.getLineNumber() > 0) {
          note(ResultProperties.SOURCE_FILE, frame.getFileName());
          note(ResultProperties.SOURCE_LINE, frame.getLineNumber());
        }
        return;
      }
    }
  }

  // Java picks the Operand overload for a literal null, so that stands for the value null.
  private @Nullable Object expected(@Nullable Operand<?> operand) throws Throwable {
    Object value = operand == null ? null : operand.get();
    runner.properties().set(ResultProperties.EXPECTED_VALUE, value);
    return value;
  }

  private @Nullable Object actual(Operand<?> operand) throws Throwable {
    return note(ResultProperties.ACTUAL_VALUE, operand.get());
  }

  private <T extends @Nullable Object> T note(String key, T value) {
    runner.properties().set(key, value);
    return value;
  }
}
