package dev.holdfast.explore.search;

import dev.holdfast.explore.build.Builder;
import dev.holdfast.explore.build.Catalog;
import dev.holdfast.explore.build.Move;
import dev.holdfast.explore.build.Sketch;
import dev.holdfast.explore.values.Dice;
import dev.holdfast.explore.values.Texts;
import dev.holdfast.explore.values.Values;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Literals;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a new Scenario by one small change to an entry. */
final class Variation {
  private static final int MOST_STEPS = 220;

  private final Subject subject;
  private final Catalog catalog;
  private final Builder builder;
  private final Values values;
  private final Dice dice;
  private final Steering steering;
  private final Outside outside;
  private final Tracker tracker;

  Variation(Subject subject, Workshop shop) {
    this.subject = subject;
    tracker = shop.tracker;
    catalog = subject.catalog;
    builder = subject.builder;
    values = subject.values;
    dice = values.dice;
    steering = new Steering(values);
    outside = new Outside(subject, shop.brief.suggestions);
  }

  Scenario fresh(Move act) {
    Sketch sketch = new Sketch();
    builder.call(act, -1, sketch);
    return sketch.finish();
  }

  /** Null if the change that it drew does not apply. */
  @Nullable Scenario of(Entry parent, @Nullable Goal goal) {
    if ((!parent.stubCalls.isEmpty() || !parent.answers.isEmpty())
        && dice.oneIn(parent.stubCalls.isEmpty() ? 10 : 4)) {
      return outside.varied(parent);
    }
    int roll = dice.below(100);
    if (roll < 22) {
      return steered(parent, goal);
    } else if (roll < 52) {
      Scenario varied = withLiteralVaried(parent.scenario);
      for (int more = dice.streak(35, 4); more > 0 && varied != null; more--) {
        varied = withLiteralVaried(varied);
      }
      return varied;
    } else if (roll < 59 || parent.scenario.size() > MOST_STEPS) {
      return withoutStep(parent);
    }
    Scenario changed = reshaped(parent, roll);
    return changed != null && dice.oneIn(6) ? withLiteralVaried(changed) : changed;
  }

  private @Nullable Scenario reshaped(Entry parent, int roll) {
    if (roll < 70) {
      return withOtherInput(parent);
    } else if (roll < 80) {
      return withCallsInserted(parent);
    } else if (roll < 84) {
      return withStepRepeated(parent);
    } else if (roll < 90) {
      return withOtherCall(parent);
    }
    return withCallsAfter(parent, -1);
  }

  private @Nullable Scenario steered(Entry parent, @Nullable Goal goal) {
    if (parent.operands == null) {
      parent.operands = tracker.operandsOf(parent);
    }
    Operands.Pair pair = parent.operands.pick(goal, dice);
    Scenario steered = pair == null ? null : steering.steer(parent.scenario, pair);
    return steered != null && dice.oneIn(5) ? withLiteralVaried(steered) : steered;
  }

  private @Nullable Scenario withLiteralVaried(Scenario scenario) {
    int index = literalIn(scenario);
    if (index < 0) {
      return null;
    }
    Object old = Objects.requireNonNull(((Literal) scenario.step(index).op).value);
    if (old instanceof String && !old.equals("") && dice.oneIn(12)) {
      return renamed(
          scenario,
          (String) old,
          dice.oneIn(2) ? values.texts.token() : (String) values.varied(old));
    }
    int source = dice.oneIn(5) ? literalIn(scenario) : index;
    Object other = Objects.requireNonNull(((Literal) scenario.step(source).op).value);
    return scenario.replacing(
        index, new Step(new Literal(source == index ? values.varied(old) : like(other, old))));
  }

  /** With the new name in place of the old in every text, so that the texts still agree. */
  private static Scenario renamed(Scenario scenario, String old, String name) {
    List<Step> steps = new ArrayList<>(scenario.steps);
    for (int i = 0; i < steps.size(); i++) {
      Object value = steps.get(i).op instanceof Literal ? ((Literal) steps.get(i).op).value : null;
      int at = value instanceof String ? ((String) value).indexOf(old) : -1;
      if (at >= 0) {
        steps.set(
            i,
            new Step(
                new Literal(Texts.spliced(String.valueOf(value), at, at + old.length(), name))));
      }
    }
    return new Scenario(steps);
  }

  /** Inputs often have to agree: an option's name and an argument, an index and a length. */
  private Object like(Object other, Object old) {
    if (other.getClass() == old.getClass() && !(old instanceof String)) {
      return dice.oneIn(2) ? other : values.varied(other);
    } else if (old instanceof String && Literals.isPlain(other)) {
      String text = (String) old;
      String part = dice.oneIn(2) ? values.texts.around(other.toString()) : other.toString();
      int at = values.texts.place(text);
      return dice.oneIn(2) ? Texts.spliced("", 0, 0, part) : Texts.spliced(text, at, at, part);
    } else if (old instanceof Character && other instanceof String && !other.equals("")) {
      return dice.pick((String) other);
    } else if (old instanceof Number && (other instanceof String || other.getClass().isArray())) {
      int length = other instanceof String ? ((String) other).length() : Array.getLength(other);
      return Values.convert(length + dice.between(-1, 1), old.getClass());
    }
    return values.varied(old);
  }

  /** Texts have the most to vary, and the last call's inputs matter most. */
  private int literalIn(Scenario scenario) {
    int chosen = -1;
    int total = 0;
    for (int i = 0; i < scenario.size(); i++) {
      Op op = scenario.step(i).op;
      Object value = op instanceof Literal ? ((Literal) op).value : null;
      if (value != null) {
        int weight =
            (value instanceof String ? 3 : value instanceof Boolean ? 1 : 2)
                * (i >= scenario.size() - 5 ? 2 : 1);
        total += weight;
        chosen = dice.below(total) < weight ? i : chosen;
      }
    }
    return chosen;
  }

  private @Nullable Scenario withOtherInput(Entry parent) {
    int index = dice.oneIn(3) ? parent.scenario.actIndex() : callIn(parent);
    Step step = parent.scenario.step(index);
    Move move = catalog.moveOf(step.op);
    if (move == null || move.inputCount() == 0) {
      return null;
    }
    Sketch sketch = new Sketch(parent, index);
    List<Integer> inputs = new ArrayList<>();
    for (int input : step.inputs) {
      inputs.add(input);
    }
    if (move.takesAnyNumber() && (inputs.isEmpty() || dice.percent(70))) {
      int at = dice.below(inputs.size() + 1);
      if (at < inputs.size() && dice.oneIn(3)) {
        inputs.remove(at);
      } else {
        inputs.add(at, builder.input(move, 0, sketch));
      }
    } else {
      int position = dice.below(inputs.size());
      position = position == 0 && move.hasReceiver && dice.oneIn(2) ? inputs.size() - 1 : position;
      inputs.set(position, builder.input(move, position, sketch));
    }
    int fresh =
        sketch.add(
            new Step(step.op, inputs.stream().mapToInt(i -> i).toArray()), parent.classes[index]);
    return sketch.finish(parent, index + 1, index, fresh);
  }

  private @Nullable Scenario withCallsInserted(Entry parent) {
    int at = dice.oneIn(2) ? parent.scenario.actIndex() : callIn(parent);
    Sketch sketch = new Sketch(parent, at);
    Step next = parent.scenario.step(at);
    int object =
        next.inputs.length > 0 && dice.percent(45)
            ? next.inputs[dice.below(next.inputs.length)]
            : -1;
    object = object >= 0 && sketch.classOf(object) != null ? object : objectIn(sketch, 1);
    if (object < 0) {
      return null;
    }
    int latest = object;
    for (int left = 1 + dice.streak(30, 8); left > 0; left--) {
      int result = callOn(latest, sketch, true);
      latest =
          result >= 0 && sketch.classOf(result) == sketch.classOf(object) && dice.percent(80)
              ? result
              : latest;
    }
    return sketch.finish(parent, at, object, latest);
  }

  /** Calls on the given step's object, or on any if that is negative. */
  @Nullable Scenario withCallsAfter(Entry parent, int given) {
    Sketch sketch = new Sketch(parent, parent.completed);
    int object =
        given >= 0 && given < sketch.size() && sketch.classOf(given) != null
            ? given
            : objectIn(sketch, 6);
    int last = -1;
    if (given < 0 && !subject.entrances.isEmpty() && (object < 0 || dice.oneIn(5))) {
      Move act = dice.pick(subject.entrances);
      last =
          builder.call(act, act.hasReceiver ? builder.earlier(act.input(0), sketch) : -1, sketch);
    } else {
      for (int left = object < 0 ? 0 : 1 + dice.streak(35, 8); left > 0; left--) {
        last = callOn(object, sketch, false);
        object = last >= 0 && sketch.classOf(last) != null && dice.oneIn(2) ? last : object;
      }
    }
    return last < 0 ? null : sketch.finish();
  }

  private int callOn(int object, Sketch sketch, boolean toSetUp) {
    Class<?> type = Objects.requireNonNull(sketch.classOf(object));
    List<Move> moves =
        toSetUp && dice.percent(subject.isKin(type) ? 60 : 92)
            ? catalog.modifiersOf(type)
            : Collections.emptyList();
    moves =
        !moves.isEmpty()
            ? moves
            : subject.isKin(type) || dice.oneIn(20)
                ? catalog.callsOn(type)
                : catalog.simpleCallsOn(type);
    Move move = moves.isEmpty() ? null : toSetUp ? builder.lucky(moves) : dice.pick(moves);
    return move == null || move.isBanned() ? -1 : builder.call(move, object, sketch);
  }

  /**
   * Another method of the same object, or another entrance, with the same arguments where they fit.
   */
  private @Nullable Scenario withOtherCall(Entry parent) {
    int index = dice.percent(70) ? parent.scenario.actIndex() : callIn(parent);
    Step step = parent.scenario.step(index);
    Move old = catalog.moveOf(step.op);
    if (old == null || !(step.op instanceof Invoke)) {
      return null;
    }
    Class<?> receiver = old.hasReceiver ? parent.classes[step.inputs[0]] : null;
    List<Move> moves =
        receiver == null
            ? subject.entrances
            : subject.isKin(receiver) ? catalog.callsOn(receiver) : catalog.modifiersOf(receiver);
    Move move = moves.isEmpty() ? null : dice.pick(moves);
    if (move == null
        || move.isBanned()
        || (move.result != old.result && parent.scenario.isUsed(index))) {
      return null;
    }
    Sketch sketch = new Sketch(parent, index);
    int[] inputs = new int[move.inputCount()];
    for (int i = 0; i < inputs.length; i++) {
      boolean fits =
          i < step.inputs.length
              && ((i == 0 && move.hasReceiver) ? receiver != null : move.input(i) == old.input(i));
      inputs[i] = fits ? step.inputs[i] : builder.input(move, i, sketch);
    }
    return sketch.finish(parent, index + 1, index, sketch.add(new Step(move.op, inputs), null));
  }

  /** Collections grow, and readers advance, by the same call made again and again. */
  private @Nullable Scenario withStepRepeated(Entry parent) {
    int index = callIn(parent);
    Step step = parent.scenario.step(index);
    if (!(step.op instanceof Invoke) || !((Invoke) step.op).hasReceiver()) {
      return null;
    }
    Sketch sketch = new Sketch(parent, index);
    boolean varies = dice.percent(70);
    for (int left = 1 + dice.streak(dice.oneIn(4) ? 93 : 60, 40); left > 0; left--) {
      int[] inputs = step.inputs.clone();
      for (int i = 1; i < inputs.length && varies; i++) {
        Op op = sketch.step(inputs[i]).op;
        Object value = op instanceof Literal ? ((Literal) op).value : null;
        inputs[i] =
            value == null
                ? inputs[i]
                : sketch.addLiteral(
                    value instanceof Number && dice.oneIn(2) ? value : values.varied(value));
      }
      sketch.add(new Step(step.op, inputs), null);
    }
    return sketch.finish(parent, index, -1, -1);
  }

  private @Nullable Scenario withoutStep(Entry parent) {
    return Edits.without(parent.scenario, callIn(parent));
  }

  /** A step that is no literal. */
  private int callIn(Entry parent) {
    int index = dice.below(parent.scenario.size());
    for (int tries = 0; tries < 3 && parent.scenario.step(index).op instanceof Literal; tries++) {
      index = dice.below(parent.scenario.size());
    }
    while (index < parent.scenario.actIndex()
        && parent.scenario.step(index).op instanceof Literal) {
      index++;
    }
    return index;
  }

  /**
   * A step with an object to call, most likely a late one or one under test; -1 if there is none.
   */
  private int objectIn(Sketch sketch, int weightOfKin) {
    int chosen = -1;
    int total = 0;
    for (int i = 0; i < sketch.size(); i++) {
      Class<?> type = sketch.classOf(i);
      if (type != null && !catalog.callsOn(type).isEmpty()) {
        int weight = (subject.isKin(type) ? weightOfKin : 1) * (i == sketch.size() - 1 ? 3 : 1);
        total += weight;
        chosen = dice.below(total) < weight ? i : chosen;
      }
    }
    return chosen;
  }
}
