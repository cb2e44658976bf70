package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.ArgumentMatcher;
import dev.holdfast.worker.scenario.CallPattern;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.StubCall;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Literals;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The matchers for the objects that a Scenario passes to its stubs, by the index of the call. */
final class SentArguments {
  private static final int MAX_CALL_COUNT = 300;
  private static final int MAX_ALTERNATIVE_COUNT = 20;

  private final List<Map<Integer, SentArgument>> argumentsByCall = new ArrayList<>();
  private final List<StubCall> calls = new ArrayList<>();
  private final List<Integer> stubStepsByCall = new ArrayList<>();
  private final Set<SentArgument> checkedDuringCall = new HashSet<>();

  /** The stubs of {@code scenario} must copy their arguments. */
  static SentArguments observe(Lab lab, Scenario scenario, ContentDescriber.Policy policy) {
    SentArguments sent = new SentArguments();
    if (scenario.steps.stream().noneMatch(step -> step.op instanceof NewStub)) {
      return sent;
    }
    try (Trial trial = lab.run(scenario)) {
      sent.describeCalls(trial, policy);
    }
    if (sent.argumentsByCall.stream().anyMatch(arguments -> !arguments.isEmpty())) {
      // What differs in a second run, such as an identity hash code, becomes a wildcard.
      SentArguments second = new SentArguments();
      try (Trial trial = lab.runInOtherOrder(scenario)) {
        second.describeCalls(trial, policy);
      }
      sent.generalize(second);
    }
    return sent;
  }

  /** The calls of the observed run. */
  List<StubCall> getCalls() {
    return calls;
  }

  /** The matchers that tell apart the answers to {@code call}, which has {@code callIndex}. */
  Map<Integer, ArgumentMatcher> getStubbingMatchers(int callIndex, StubCall call) {
    return getMatchers(callIndex, call, SentArgument::createStubbingMatcher);
  }

  /** The matchers with which a test verifies {@code call} after the act. */
  Map<Integer, ArgumentMatcher> getVerifyingMatchers(int callIndex, StubCall call) {
    return getMatchers(
        callIndex,
        call,
        argument ->
            checkedDuringCall.contains(argument) ? null : argument.createVerifyingMatcher());
  }

  boolean hasUnchangedInput(int callIndex, StubCall call) {
    return hasCall(callIndex, call)
        && argumentsByCall.get(callIndex).values().stream().anyMatch(each -> each.isUnchangedInput);
  }

  private Map<Integer, ArgumentMatcher> getMatchers(
      int callIndex, StubCall call, Function<SentArgument, @Nullable ArgumentMatcher> factory) {
    Map<Integer, ArgumentMatcher> matchers = new TreeMap<>();
    if (hasCall(callIndex, call)) {
      argumentsByCall
          .get(callIndex)
          .forEach(
              (index, argument) -> matchers.computeIfAbsent(index, key -> factory.apply(argument)));
    }
    return matchers;
  }

  /**
   * Plain Mockito verifies an argument as it is after the act. For each parameter whose argument
   * changes after the call, this adds a stubbing that throws on any content but the observed.
   */
  Scenario addChecksDuringCalls(Scenario scenario, Access access) {
    Scenario changed = scenario;
    for (int i = 0; i < calls.size() && calls.size() < MAX_CALL_COUNT; i++) {
      Method method = calls.get(i).method;
      int stubStep = stubStepsByCall.get(i);
      if (method.isVarArgs()
          || !access.canUse(method)
          || stubStep < 0
          || stubStep >= scenario.actIndex()) {
        continue;
      }
      for (Map.Entry<Integer, SentArgument> entry : argumentsByCall.get(i).entrySet()) {
        ArgumentMatcher unexpected =
            entry.getValue().isChangedAfterCall() && !checkedDuringCall.contains(entry.getValue())
                ? matchUnexpectedContent(calls.get(i), entry.getKey())
                : null;
        if (unexpected != null) {
          CallPattern pattern =
              new CallPattern(
                      method,
                      Collections.nCopies(method.getParameterCount(), CallPattern.ANY),
                      access)
                  .withMatchers(Collections.singletonMap(entry.getKey(), unexpected));
          changed = StubRefinement.addFailure(changed, stubStep, pattern);
        }
      }
    }
    return changed;
  }

  /** Null unless every call of that method on that stub has a condition at {@code index}. */
  private @Nullable ArgumentMatcher matchUnexpectedContent(StubCall call, int index) {
    List<SentArgument> arguments = new ArrayList<>();
    Set<ArgumentMatcher> alternatives = new LinkedHashSet<>();
    for (int i = 0; i < calls.size(); i++) {
      if (calls.get(i).stub == call.stub && calls.get(i).method.equals(call.method)) {
        SentArgument argument = argumentsByCall.get(i).get(index);
        ArgumentMatcher matcher = argument == null ? null : argument.createConditionMatcher();
        if (matcher == null || alternatives.size() == MAX_ALTERNATIVE_COUNT) {
          return null;
        }
        alternatives.add(matcher);
        arguments.add(argument);
      }
    }
    arguments.stream().filter(SentArgument::isChangedAfterCall).forEach(checkedDuringCall::add);
    return ArgumentMatcher.ofNoneOf(new ArrayList<>(alternatives));
  }

  private boolean hasCall(int callIndex, StubCall call) {
    return callIndex < calls.size()
        && calls.get(callIndex).method.equals(call.method)
        && calls.get(callIndex).arguments.size() == call.arguments.size();
  }

  private void describeCalls(Trial trial, ContentDescriber.Policy policy) {
    calls.addAll(
        trial.run.stubCalls.subList(0, Math.min(trial.run.stubCalls.size(), MAX_CALL_COUNT)));
    for (StubCall call : calls) {
      Map<Integer, SentArgument> arguments = new TreeMap<>();
      for (int i = 0; i < call.arguments.size(); i++) {
        Object value = call.arguments.get(i);
        // A library's object that the stub fills, such as a KeyHolder, is an output parameter.
        if (value != null
            && !Literals.canSpell(value, policy.access)
            && (!call.filled.get(i) || policy.isOwnClass.test(value.getClass()))) {
          arguments.put(i, new SentArgument(trial, call, i, policy));
        }
      }
      argumentsByCall.add(arguments);
      stubStepsByCall.add(trial.run.stepOf(call.stub));
    }
  }

  private void generalize(SentArguments second) {
    for (int i = 0; i < calls.size(); i++) {
      // Calls that are made in an order down to chance have their equal at another index.
      Map<Integer, SentArgument> arguments = argumentsByCall.get(i);
      String text = arguments.toString();
      if (second.hasCall(i, calls.get(i))
          && second.argumentsByCall.stream().noneMatch(other -> other.toString().equals(text))) {
        Map<Integer, SentArgument> others = second.argumentsByCall.get(i);
        arguments.forEach(
            (index, argument) -> argument.generalize(others.getOrDefault(index, argument)));
      }
    }
  }
}
