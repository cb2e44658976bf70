package dev.holdfast.suite.report;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/** A verdict, with the name of what was judged and the reasons. Immutable. */
public final class Result {
  private final List<String> groups;
  private final String name;
  private final Verdict verdict;
  private final String message;
  private final String detail;
  private final Duration time;

  private Result(
      List<String> groups,
      String name,
      Verdict verdict,
      String message,
      String detail,
      Duration time) {
    this.groups = groups;
    this.name = name;
    this.verdict = verdict;
    this.message = message;
    this.detail = detail;
    this.time = time;
  }

  /** A result inside the given groups, outermost first. */
  public static Result of(List<String> groups, String name, Verdict verdict) {
    return new Result(
        Collections.unmodifiableList(new ArrayList<>(groups)),
        name,
        verdict,
        "",
        "",
        Duration.ZERO);
  }

  public Result withVerdict(Verdict verdict) {
    return new Result(groups, name, verdict, message, detail, time);
  }

  /** Adds one line that says what went wrong, or why the case was skipped. */
  public Result withMessage(String message) {
    return new Result(groups, name, verdict, message, detail, time);
  }

  /** Adds plain lines of evidence. The console colours any unified diff among them. */
  public Result withDetail(String detail) {
    return new Result(groups, name, verdict, message, detail, time);
  }

  public Result withTime(Duration time) {
    return new Result(groups, name, verdict, message, detail, time);
  }

  /** A copy with {@code mapper} applied to the name, the message and the detail. */
  public Result mapText(UnaryOperator<String> mapper) {
    return new Result(
        groups, mapper.apply(name), verdict, mapper.apply(message), mapper.apply(detail), time);
  }

  public List<String> groups() {
    return groups;
  }

  public String name() {
    return name;
  }

  /** The groups and the name, joined by slashes. */
  public String id() {
    return groups.isEmpty() ? name : String.join("/", groups) + "/" + name;
  }

  public Verdict verdict() {
    return verdict;
  }

  public String message() {
    return message;
  }

  public String detail() {
    return detail;
  }

  public Duration time() {
    return time;
  }

  @Override
  public String toString() {
    return verdict + " " + id() + (message.isEmpty() ? "" : ": " + message);
  }
}
