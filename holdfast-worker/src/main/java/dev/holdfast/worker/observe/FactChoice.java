package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Picks facts greedily, each for showing state that no earlier check of the test shows. */
final class FactChoice {
  /** What a fact must score, by how many the test has already. */
  private static final double[] THRESHOLDS = {0, 0.12, 0.25, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 0.8};

  private final Trial trial;
  private final Set<Object> shown = new HashSet<>();
  private final Set<Object> givenValues = new HashSet<>();
  private final List<Fact> chosenFacts = new ArrayList<>();
  private final String testedPackage;
  private int taken;

  FactChoice(Trial trial) {
    this.trial = trial;
    for (Step step : trial.run.scenario.steps) {
      if (step.op instanceof Literal) {
        givenValues.add(((Literal) step.op).value);
      }
    }
    Op act = trial.run.scenario.act().op;
    testedPackage = act instanceof Invoke ? Types.packageOf(((Invoke) act).owner) : "";
  }

  List<Fact> best(List<Fact> candidates, Predicate<Object> relevant, int most) {
    List<Fact> chosen = new ArrayList<>();
    while (chosen.size() < most && taken < THRESHOLDS.length) {
      Fact best = null;
      double bestScore = THRESHOLDS[taken];
      for (Fact fact : candidates) {
        double score = score(fact, relevant, most > 1 && chosen.size() == most - 1);
        if (score > bestScore) {
          best = fact;
          bestScore = score;
        }
      }
      if (best == null) {
        break;
      }
      chosen.add(take(best));
    }
    return chosen;
  }

  Fact take(Fact fact) {
    taken++;
    shown.addAll(fact.sees);
    chosenFacts.add(fact);
    return fact;
  }

  /** A getter of one thing reads best, so a fact that shows much wins only as the last chance. */
  private double score(Fact fact, Predicate<Object> relevant, boolean isLast) {
    if (chosenFacts.stream().anyMatch(fact::repeats)) {
      return 0;
    }
    double gain = 0;
    double strongest = 0;
    for (Object token : fact.sees) {
      double weight = shown.contains(token) || !relevant.test(token) ? 0 : weight(token);
      gain += weight;
      strongest = Math.max(strongest, weight);
    }
    double breadth =
        isLast ? Math.sqrt(gain) : strongest / Math.pow(Math.max(1, fact.sees.size()), 0.1);
    boolean echoes =
        fact.check.expected instanceof Query || givenValues.contains(fact.check.expected);
    return breadth * fact.plainness() * (fact.isBlank() ? 0.4 : echoes ? 1.2 : 1);
  }

  private double weight(Object token) {
    if (!(token instanceof Watch.Place)) {
      return 0.8;
    }
    Field field = ((Watch.Place) token).field;
    boolean isNear =
        field == null || Types.packageOf(field.getDeclaringClass()).equals(testedPackage);
    return (trial.watch.wasWritten((Watch.Place) token) ? 1 : 0.3) * (isNear ? 1 : 0.6);
  }
}
