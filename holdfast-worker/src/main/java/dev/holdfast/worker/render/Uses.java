package dev.holdfast.worker.render;

import dev.holdfast.worker.observe.Check;
import dev.holdfast.worker.observe.CommandCheck;
import dev.holdfast.worker.observe.Query;
import dev.holdfast.worker.observe.TestCase;
import dev.holdfast.worker.observe.ValueCheck;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Types;
import java.util.ArrayList;
import java.util.List;

/** Where a test uses the value of each step, which decides what needs a variable and its type. */
final class Uses {
  final int[] bySteps;
  final int[] byChecks;

  boolean thrown;

  private final Scenario scenario;
  private final List<Use> all = new ArrayList<>();

  Uses(TestCase test) {
    scenario = test.scenario;
    bySteps = new int[scenario.size()];
    byChecks = new int[scenario.size()];
    for (Step step : scenario.steps) {
      for (int i = 0; i < step.inputs.length; i++) {
        bySteps[step.inputs[i]]++;
        all.add(new Use(step.inputs[i], step.op, i));
      }
    }
    for (Check check : test.checks) {
      if (check instanceof CommandCheck) {
        byChecks[((CommandCheck) check).stubStep]++;
        ((CommandCheck) check).held.values().forEach(step -> byChecks[step]++);
      } else {
        count(((ValueCheck) check).query);
        Object expected = ((ValueCheck) check).expected;
        if (expected instanceof Query) {
          count((Query) expected);
        }
      }
    }
  }

  private void count(Query query) {
    if (query instanceof Query.OfStep) {
      byChecks[((Query.OfStep) query).index]++;
    } else if (query instanceof Query.Applied) {
      Query.Applied applied = (Query.Applied) query;
      for (int i = 0; i < applied.inputs.size(); i++) {
        Query input = applied.inputs.get(i);
        count(input);
        if (input instanceof Query.OfStep) {
          all.add(new Use(((Query.OfStep) input).index, applied.op, i));
        }
      }

    } else {
      thrown = true;
    }
  }

  int firstUser(int index) {
    int user = index + 1;
    while (!scenario.step(user).uses(index)) {
      user++;
    }
    return user;
  }

  /** Whether the step can be written where its value is used, without changing what happens. */
  boolean mayInline(int index) {
    if (scenario.step(index).op.needsVariable() || bySteps[index] != 1 || byChecks[index] > 0) {
      return false;
    }
    int user = firstUser(index);
    if (user == scenario.actIndex() && isReceiverOfAct(index)) {
      return false;
    }
    if (scenario.step(index).op.nature() == Op.Nature.INERT) {
      return true;
    }
    for (int between = index + 1; between < user; between++) {
      if (scenario.step(between).op.nature() == Op.Nature.ACTIVE && !mayInline(between)) {
        return false;
      }
    }
    return true;
  }

  private boolean isReceiverOfAct(int index) {
    Step act = scenario.act();
    return act.op instanceof Invoke && ((Invoke) act.op).hasReceiver() && act.inputs[0] == index;
  }

  /** The type that spares the value's uses their casts. The tested object gets its own class. */
  Class<?> narrowestType(int index, Class<?> given) {
    Class<?> narrowest = given;
    for (Use use : all) {
      if (use.step == index) {
        Class<?> needed = Types.erase(use.op.inputType(use.position));
        boolean isTested = use.op == scenario.act().op && isReceiverOfAct(index);
        if (narrowest.isAssignableFrom(needed)
            && ((isTested && use.position == 0) || !use.op.accepts(use.position, narrowest))) {
          narrowest = needed;
        }
      }
    }
    return narrowest;
  }

  boolean allAccept(int index, Class<?> type) {
    return all.stream().allMatch(use -> use.step != index || use.op.accepts(use.position, type));
  }

  private static final class Use {
    final int step;
    final Op op;
    final int position;

    Use(int step, Op op, int position) {
      this.step = step;
      this.op = op;
      this.position = position;
    }
  }
}
