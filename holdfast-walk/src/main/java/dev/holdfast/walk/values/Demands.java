package dev.holdfast.walk.values;

import dev.holdfast.walk.page.Gap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The constants that stand in the conditions before code that has not been reached. */
final class Demands {

  private static final int LEAD_UP = 500;
  private static final int MOST_GAPS_PER_CONSTANT = 20;

  private final Set<Gap> seen = new HashSet<>();
  private final Map<String, List<Demand>> byText = new HashMap<>();
  private final Set<Literal> numbers = new LinkedHashSet<>();

  private record Demand(Gap gap, double weight) {}

  void add(Gap gap) {
    if (!seen.add(gap)) {
      return;
    }
    double weight = gap.raisesAlarm() ? 8 : 1;
    add(gap, Gap.CONDITION, weight);
    if (gap.raisesAlarm()) {
      add(gap, LEAD_UP, weight / 4);
    }
  }

  private void add(Gap gap, int reach, double weight) {
    for (Literal literal : Literal.in(gap.leadUp(reach), false)) {
      List<Demand> demands = byText.computeIfAbsent(literal.text(), key -> new ArrayList<>());
      demands.removeIf(demand -> !demand.gap.isOpen());
      if (literal.compared() && demands.size() < MOST_GAPS_PER_CONSTANT) {
        demands.add(new Demand(gap, weight));
        if (literal.type() == Literal.Type.NUMBER) {
          numbers.add(literal);
        }
      }
    }
  }

  /** 0 for a value that nothing waits for, 1 for plain code, and more for code that reports. */
  double of(String value) {
    return byText.getOrDefault(value, List.of()).stream()
        .filter(demand -> demand.gap.isOpen())
        .mapToDouble(Demand::weight)
        .max()
        .orElse(0);
  }

  Collection<Literal> numbers() {
    return numbers;
  }
}
