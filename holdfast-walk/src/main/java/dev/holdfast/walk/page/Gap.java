package dev.holdfast.walk.page;

import java.util.regex.Pattern;

/**
 * Code that a step came close to: a block that it passed by and that has never run, or an assertion
 * that it ran.
 *
 * @param from where its function begins
 */
public record Gap(int from, Script.Span code, boolean isAssertion) {
  /** How many characters before a block are taken for its condition. */
  public static final int CONDITION = 120;

  private static final Pattern ALARM =
      Pattern.compile("\\bthrow\\b|console\\.(error|warn|assert)|\\breject\\(");
  private static final Pattern OPERATOR = Pattern.compile("\\s*(&&|\\|\\|)");
  private static final int OPENING = 200;

  public boolean isOpen() {
    return isAssertion || !code.script().covered.get(code.start());
  }

  /** Whether the code looks as if it would report a fault. */
  public boolean raisesAlarm() {
    return ALARM.matcher(textOf(code.start(), Math.min(code.end(), code.start() + OPENING))).find();
  }

  /** The code that decides what happens here, from so many characters before. */
  public String leadUp(int reach) {
    String opening = textOf(code.start(), Math.min(code.end(), code.start() + CONDITION));
    // In "a && b === 1", the gap is itself the rest of a condition.
    boolean isCondition = isAssertion || OPERATOR.matcher(opening).lookingAt();
    return textOf(Math.max(from, code.start() - reach), code.start())
        + (isCondition ? opening : "");
  }

  private String textOf(int start, int end) {
    return new Script.Span(code.script(), start, end).text();
  }
}
