package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.CallPattern;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.StubCall;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A stub was called so many times with matching arguments. */
public final class CommandCheck implements Check {
  /** The count of a query, which a refactoring may repeat or cache. */
  static final int AT_LEAST_ONCE = -1;

  public final int stubStep;
  public final CallPattern pattern;
  public final int times;

  /** The steps whose objects it was given, by the argument's position. */
  public final Map<Integer, Integer> held;

  CommandCheck(int stubStep, CallPattern pattern, Map<Integer, Integer> held, int times) {
    this.held = held;
    this.stubStep = stubStep;
    this.pattern = pattern;
    this.times = times;
  }

  List<StubCall> callsIn(Run run) {
    return run.stubCalls.stream()
        .filter(call -> call.stub == run.value(stubStep) && pattern.matches(call))
        .filter(
            call ->
                held.entrySet().stream()
                    .allMatch(
                        each -> call.arguments.get(each.getKey()) == run.value(each.getValue())))
        .collect(Collectors.toList());
  }

  @Override
  public boolean holds(Run run) {
    return times == AT_LEAST_ONCE ? !callsIn(run).isEmpty() : callsIn(run).size() == times;
  }

  /** The {@code verify} statement, given the expression for each step's value. */
  public String render(Expr[] values, Syntax syntax) {
    Map<Integer, Expr> variables = new HashMap<>();
    held.forEach((position, step) -> variables.put(position, values[step]));
    String mode = renderCount(syntax);
    if (pattern.needsCopies()) {
      mode = syntax.importSent("asSent") + "(" + mode + ")";
    }
    return syntax.mockito("verify")
        + "("
        + values[stubStep].text
        + (mode.isEmpty() ? "" : ", " + mode)
        + ")."
        + pattern.spell(variables, syntax);
  }

  private String renderCount(Syntax syntax) {
    switch (times) {
      case AT_LEAST_ONCE:
        return syntax.mockito("atLeastOnce") + "()";
      case 0:
        return syntax.mockito("never") + "()";
      case 1:
        return "";
      default:
        return syntax.mockito("times") + "(" + times + ")";
    }
  }
}
