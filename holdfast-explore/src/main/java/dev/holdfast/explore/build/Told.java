package dev.holdfast.explore.build;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.worker.effects.Prop;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Syntax;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An answer that the outside world gives, wherever the step stands. A test gets it on a Tape. */
public final class Told extends Op {
  public final Answer answer;

  public Told(Answer answer) {
    this.answer = answer;
  }

  public static List<Answer> answersIn(Scenario scenario) {
    List<Answer> answers = Collections.emptyList();
    for (int i = 0; i < scenario.size(); i++) {
      if (scenario.step(i).op instanceof Told) {
        answers = answers.isEmpty() ? new ArrayList<>() : answers;
        answers.add(((Told) scenario.step(i).op).answer);
      }
    }
    return answers;
  }

  /** The Scenario with a Tape in place of these steps. */
  public static Scenario onTape(Scenario scenario) {
    List<Answer> answers = answersIn(scenario);
    return answers.isEmpty()
        ? scenario
        : removedFrom(scenario).inserting(0, new Step(Prop.tape(null, answers)));
  }

  /** The Scenario without these steps, whose answers go in a Script. */
  public static Scenario removedFrom(Scenario scenario) {
    BitSet told = new BitSet();
    IntStream.range(0, scenario.size())
        .filter(i -> scenario.step(i).op instanceof Told)
        .forEach(told::set);
    return scenario.without(told);
  }

  @Override
  public Type type() {
    return void.class;
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] inputs, Run run) {
    return null;
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    return new Expr("// the outside world says " + answer, void.class);
  }
}
