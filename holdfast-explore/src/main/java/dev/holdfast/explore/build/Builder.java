package dev.holdfast.explore.build;

import dev.holdfast.explore.values.Dice;
import dev.holdfast.explore.values.Values;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Types;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Adds steps to a sketch that give a wanted value, or make a call. */
public final class Builder {
  private static final int DEEPEST = 4;
  private static final int MOST_STEPS = 150;
  private static final int MOST_SAMPLES = 64;
  private static final Class<?>[] WIDE_CHOICES = {
    String.class,
    String.class,
    String.class,
    String.class,
    Integer.class,
    Integer.class,
    Integer.class,
    Long.class,
    Double.class,
    Boolean.class,
    Character.class,
    TimeUnit.class,
    StringBuilder.class,
    Float.class,
    Short.class,
    Byte.class,
    BigDecimal.class,
    BigInteger.class,
    String[].class,
    int[].class,
    ArrayList.class,
    Map.class,
    Date.class,
    StringReader.class,
    long[].class,
    char[].class,
    byte[].class,
    double[].class,
    boolean[].class,
    float[].class,
    short[].class
  };

  /** One object of a Scenario that led somewhere. */
  private static final class Sample {
    final Specimen specimen;
    final int step;

    Sample(Specimen specimen, int step) {
      this.specimen = specimen;
      this.step = step;
    }
  }

  private final Catalog catalog;
  private final Values values;
  private final Dice dice;
  private final Map<Class<?>, List<Sample>> samples = new HashMap<>();
  private final Map<Class<?>, List<Class<?>>> supertypes = new HashMap<>();
  private final List<Class<?>> tested;

  /** A suggested text, for the next string that goes into the object being made. */
  private @Nullable String pendingText;

  /**
   * @param tested the classes that the code under test declares or tests its arguments for
   */
  public Builder(Catalog catalog, Values values, List<Class<?>> tested) {
    this.catalog = catalog;
    this.values = values;
    this.tested = tested;
    dice = values.dice;
  }

  /** Has later Scenarios borrow this one's objects and texts. */
  public void learnFrom(Specimen specimen) {
    for (int i = 0; i < specimen.completed; i++) {
      Class<?> type = specimen.classes[i];
      Op op = specimen.scenario.step(i).op;
      if (op instanceof Literal && ((Literal) op).value instanceof String) {
        values.texts.keep((String) ((Literal) op).value);
      } else if (type != null && !Types.isJdk(type)) {
        for (Class<?> wanted : supertypes.computeIfAbsent(type, Types::supertypes)) {
          List<Sample> kept = samples.computeIfAbsent(wanted, none -> new ArrayList<>());
          if (kept.size() < MOST_SAMPLES) {
            kept.add(new Sample(specimen, i));
          } else {
            kept.set(dice.below(MOST_SAMPLES), new Sample(specimen, i));
          }
        }
      }
    }
  }

  /** Gives the new step. The receiver is an earlier step, or negative to have one made. */
  public int call(Move move, int receiver, Sketch sketch) {
    return call(move, receiver, sketch, 0);
  }

  private int call(Move move, int receiver, Sketch sketch, int depth) {
    int count = move.inputCount();
    if (move.takesAnyNumber()) {
      count =
          depth > DEEPEST ? 0 : dice.oneIn(8) ? 0 : 1 + dice.streak(dice.oneIn(10) ? 85 : 50, 12);
    }
    int[] inputs = new int[count];
    for (int i = 0; i < count; i++) {
      inputs[i] = i == 0 && receiver >= 0 ? receiver : input(move, i, sketch, depth);
    }
    Class<?> result =
        move.op instanceof Container ? ((Container) move.op).form.made : move.result.erased;
    return sketch.add(
        new Step(move.op, inputs),
        move.result.sort == Want.Sort.LITERAL || result == void.class ? null : result);
  }

  public int input(Move move, int position, Sketch sketch) {
    return input(move, position, sketch, 0);
  }

  private int input(Move move, int position, Sketch sketch, int depth) {
    Want want = move.input(position);
    boolean isReceiver = position == 0 && move.hasReceiver;
    List<Object> suggested = move.suggestionsFor(position);
    suggested = suggested.isEmpty() ? catalog.suggestionsFor(want) : suggested;
    if (!suggested.isEmpty() && dice.percent(70)) {
      if (want.sort == Want.Sort.LITERAL) {
        return sketch.addLiteral(dice.pick(suggested));
      }
      pendingText = (String) dice.pick(suggested);
    } else if (!isReceiver && !want.erased.isPrimitive() && dice.oneIn(depth == 0 ? 24 : 80)) {
      return sketch.addLiteral(null);
    }
    return value(want, sketch, depth);
  }

  private int value(Want want, Sketch sketch, int depth) {
    if (want.sort == Want.Sort.LITERAL) {
      return literal(want, sketch);
    }
    int earlier = pendingText == null && dice.percent(30) ? earlier(want, sketch) : -1;
    if (earlier >= 0) {
      return earlier;
    } else if (want.sort == Want.Sort.WIDE) {
      return value(narrowed(want, depth), sketch, depth + 1);
    }
    List<Sample> borrowable = samples.get(want.erased);
    if (borrowable != null
        && pendingText == null
        && sketch.size() < MOST_STEPS / 2
        && dice.percent(45)) {
      Sample sample = dice.pick(borrowable);
      int end =
          dice.oneIn(2)
              ? sample.specimen.completed
              : dice.between(sample.step + 1, sample.specimen.completed);
      return sketch.addCopyOf(sample.specimen, sample.step, end);
    }
    return made(want, sketch, depth);
  }

  private int literal(Want want, Sketch sketch) {
    String text = pendingText;
    if (text != null
        && (want.erased == String.class
            || want.erased == byte[].class
            || want.erased == char[].class)) {
      pendingText = null;
      return sketch.addLiteral(Values.fromText(text, want.erased));
    }
    for (int tries = sketch.size() > 0 && dice.oneIn(want.erased == String.class ? 3 : 5) ? 3 : 0;
        tries > 0;
        tries--) {
      // Equal values in two places, such as a key that is put and then got.
      Op other = sketch.step(dice.below(sketch.size())).op;
      if (other instanceof Literal && want.boxed.isInstance(((Literal) other).value)) {
        Object same = Objects.requireNonNull(((Literal) other).value);
        return same instanceof String && dice.oneIn(3)
            ? sketch.addLiteral(values.texts.around((String) same))
            : sketch.add(new Step(other), null);
      }
    }
    if (want.erased == Class.class
        && !want.parts.isEmpty()
        && (want.parts.get(0).erased != String.class || dice.oneIn(2))) {
      return sketch.addLiteral(catalog.access.nearest(want.parts.get(0).erased));
    }
    Object value = values.fresh(want.boxed);
    return sketch.addLiteral(
        value instanceof Enum && !catalog.access.canName(want.erased) ? null : value);
  }

  private Want narrowed(Want wide, int depth) {
    for (int tries = 0; tries < 8 && depth < DEEPEST; tries++) {
      Class<?> choice =
          dice.oneIn(3) && !tested.isEmpty()
              ? dice.pick(tested)
              : WIDE_CHOICES[dice.below(dice.oneIn(3) ? WIDE_CHOICES.length : 8)];
      if (wide.erased.isAssignableFrom(choice) && catalog.want(choice).sort != Want.Sort.WIDE) {
        return catalog.want(choice);
      }
    }
    return catalog.want(wide.erased == Number.class ? Integer.class : String.class);
  }

  /** A step of the sketch whose object fits, or -1. */
  public int earlier(Want want, Sketch sketch) {
    int found = -1;
    int count = 0;
    for (int i = 0; i < sketch.size(); i++) {
      Class<?> type = sketch.classOf(i);
      if (type != null && want.erased.isAssignableFrom(type) && dice.oneIn(++count)) {
        Move maker = catalog.moveOf(sketch.step(i).op);
        found = maker == null || want.agreesWith(maker.result) ? i : found;
      }
    }
    return found;
  }

  private int made(Want want, Sketch sketch, int depth) {
    Makers makers = catalog.makersOf(want);
    boolean mustEnd = depth >= DEEPEST || sketch.size() > MOST_STEPS;
    Move maker = makers.isEmpty() || depth > DEEPEST + 2 ? null : chooseMaker(makers, mustEnd);
    // Mockito takes a second to start, which a mere part of an input is not worth.
    if (maker == null || (maker.op instanceof NewStub && depth > 2 && !want.erased.isInterface())) {
      return sketch.addLiteral(null);
    }
    int object = call(maker, -1, sketch, depth + 1);
    if (maker.op instanceof Invoke && ((Invoke) maker.op).isConstructor()) {
      for (Move injection : catalog.injectionsInto(maker.result.erased)) {
        sketch.add(
            new Step(injection.op, object, value(injection.input(1), sketch, depth + 1)), null);
      }
    }
    return mustEnd || maker.op instanceof NewStub
        ? object
        : modified(object, want, makers, sketch, depth);
  }

  private int modified(int made, Want want, Makers makers, Sketch sketch, int depth) {
    Class<?> type = sketch.classOf(made);
    List<Move> modifiers =
        makers.put != null
            ? Collections.singletonList(makers.put)
            : type == null ? Collections.<Move>emptyList() : catalog.modifiersOf(type);
    int object = made;
    Move modifier = null;
    for (int left =
            modifiers.isEmpty() ? 0 : dice.streak(dice.oneIn(8) ? 88 : depth > 1 ? 45 : 58, 20);
        left > 0 && sketch.size() < MOST_STEPS;
        left--) {
      modifier = modifier != null && dice.oneIn(3) ? modifier : lucky(modifiers);
      if (modifier != null) {
        int result = call(modifier, object, sketch, depth + 1);
        object =
            modifier.result.erased == type && want.erased.isAssignableFrom(type) ? result : object;
      }
    }
    return object;
  }

  private @Nullable Move chooseMaker(Makers makers, boolean plainest) {
    Move best = null;
    for (int tries = 0; tries < 12 && (best == null || (plainest && tries < 6)); tries++) {
      int roll = dice.below(100);
      List<Move> group = roll < 70 ? makers.own : roll < 93 ? makers.related : makers.roundabout;
      group =
          group.isEmpty() && tries > 2
              ? !makers.own.isEmpty()
                  ? makers.own
                  : !makers.related.isEmpty() ? makers.related : makers.roundabout
              : group;
      Move move = group.isEmpty() ? null : lucky(group);
      best = move != null && (best == null || move.inputCount() < best.inputCount()) ? move : best;
    }
    return best;
  }

  /**
   * One of the moves, more likely one that tends to end normally. Null if it hit on banned ones
   * only.
   */
  public @Nullable Move lucky(List<Move> moves) {
    Move move = dice.pick(moves);
    for (int tries = 0; tries < 6 && !dice.percent(move.luck()); tries++) {
      move = dice.pick(moves);
    }
    return move.isBanned() ? null : move;
  }
}
