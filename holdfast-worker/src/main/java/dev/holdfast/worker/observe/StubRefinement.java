package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.CallPattern;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.StubAnswer;
import dev.holdfast.worker.scenario.StubCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Rewrites the stub steps of a Scenario so that they can tell object arguments apart. */
final class StubRefinement {
  private StubRefinement() {}

  /** Has exactly the stubs whose step indices pass {@code filter} copy their arguments. */
  static Scenario setCopying(Scenario scenario, Predicate<Integer> filter) {
    Scenario changed = scenario;
    for (int i = 0; i < scenario.size(); i++) {
      Op op = scenario.step(i).op;
      if (op instanceof NewStub) {
        changed =
            changed.replacing(i, new Step(new NewStub(((NewStub) op).stubbed, filter.test(i))));
      }
    }
    return changed;
  }

  /** Has the stub at {@code stubStep} fail the test on a call that matches {@code pattern}. */
  static Scenario addFailure(Scenario scenario, int stubStep, CallPattern pattern) {
    int index = scenario.actIndex();
    try {
      Op createError = Invoke.of(AssertionError.class.getConstructor(Object.class));
      Op answer = new StubAnswer(pattern, Collections.singletonList(StubAnswer.Way.THROW));
      return scenario
          .inserting(
              index, new Step(new Literal("Unexpected argument of " + pattern.method.getName())))
          .inserting(index + 1, new Step(createError, index))
          .inserting(index + 2, new Step(answer, stubStep, index + 1));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Leaves copying on only for the stubs whose checks need it. */
  static TestCase removeUnusedCopying(TestCase test) {
    Set<Integer> stubSteps = new HashSet<>();
    for (Check check : test.checks) {
      if (check instanceof CommandCheck && ((CommandCheck) check).pattern.needsCopies()) {
        stubSteps.add(((CommandCheck) check).stubStep);
      }
    }
    return test.withScenario(setCopying(test.scenario, stubSteps::contains));
  }

  /**
   * Where a stub gives its answers in turn to calls with different objects, has it answer by the
   * object instead, so that a refactoring may reorder or repeat those calls.
   */
  static Scenario answerByArgument(Scenario scenario, SentArguments sent) {
    Scenario changed = scenario;
    for (int index = scenario.actIndex() - 1; index >= 0; index--) {
      Step step = scenario.step(index);
      if (!(step.op instanceof StubAnswer) || ((StubAnswer) step.op).ways.size() < 2) {
        continue;
      }
      Map<CallPattern, List<Integer>> turnsByPattern =
          groupTurns(((StubAnswer) step.op).pattern, index, sent);
      int offset = 0;
      for (Map.Entry<CallPattern, List<Integer>> group : turnsByPattern.entrySet()) {
        Step narrowed = StubAnswer.narrow(step, group.getKey(), group.getValue());
        changed =
            offset == 0
                ? changed.replacing(index, narrowed)
                : changed.inserting(index + offset, narrowed);
        offset++;
      }
    }
    return changed;
  }

  /** Empty unless the calls that the step answered differ, and each has a matcher. */
  private static Map<CallPattern, List<Integer>> groupTurns(
      CallPattern pattern, int stepIndex, SentArguments sent) {
    Map<CallPattern, List<Integer>> turnsByPattern = new LinkedHashMap<>();
    for (int i = 0; i < sent.getCalls().size(); i++) {
      StubCall call = sent.getCalls().get(i);
      if (call.answerStep == stepIndex) {
        List<Integer> turns =
            turnsByPattern.computeIfAbsent(
                pattern.withMatchers(sent.getStubbingMatchers(i, call)), key -> new ArrayList<>());
        if (!turns.contains(call.answerTurn)) {
          turns.add(call.answerTurn);
        }
      }
    }
    return turnsByPattern.size() < 2 || turnsByPattern.containsKey(pattern)
        ? Collections.emptyMap()
        : turnsByPattern;
  }
}
