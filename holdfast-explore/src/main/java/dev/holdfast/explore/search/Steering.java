package dev.holdfast.explore.search;

import dev.holdfast.explore.values.Dice;
import dev.holdfast.explore.values.RegexSampler;
import dev.holdfast.explore.values.Texts;
import dev.holdfast.explore.values.Values;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.trace.Match;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Changes the literal that a compared value came from, so that the comparison may go otherwise. */
final class Steering {
  private final Values values;
  private final Dice dice;
  private final RegexSampler regexes;

  Steering(Values values) {
    this.values = values;
    dice = values.dice;
    regexes = new RegexSampler(dice);
  }

  /** Null if no literal seems to have to do with the pair. */
  @Nullable Scenario steer(Scenario scenario, Operands.Pair pair) {
    Object first = pair.match == Match.MEMBER ? dice.pick((Object[]) pair.first) : pair.first;
    Object second = pair.second;
    if (first instanceof Integer && second instanceof String) {
      first = values.vocabulary.own.wordWithHash((Integer) first).orElse(first.toString());
    }
    if (pair.match == Match.TEXT_FITS) {
      return replaceText(scenario, first.toString(), regexes.sample(second.toString()), true);
    } else if (pair.match == Match.PART) {
      return steerPart(scenario, first.toString(), second.toString());
    }
    boolean swap = dice.oneIn(2);
    Scenario steered = replace(scenario, swap ? second : first, swap ? first : second, false);
    steered =
        steered != null
            ? steered
            : replace(scenario, swap ? first : second, swap ? second : first, false);
    return steered != null
        ? steered
        : replace(scenario, swap ? second : first, swap ? first : second, true);
  }

  private @Nullable Scenario steerPart(Scenario scenario, String whole, String part) {
    int at = dice.oneIn(3) ? values.texts.place(whole) : dice.oneIn(2) ? 0 : whole.length();
    int end = dice.oneIn(2) ? at : Math.min(whole.length(), at + part.length());
    Scenario steered = replaceText(scenario, whole, Texts.spliced(whole, at, end, part), false);
    if (steered != null) {
      values.vocabulary.own.add(part);
      return steered;
    }
    // The whole may be the constant, as in "aeiou".indexOf(c).
    return whole.isEmpty()
        ? null
        : replaceText(scenario, part, String.valueOf(dice.pick(whole)), false);
  }

  /** Loosely, it changes some literal even if none has the old value. */
  private @Nullable Scenario replace(
      Scenario scenario, Object old, Object wanted, boolean loosely) {
    if (old instanceof Number && wanted instanceof Number) {
      return replaceNumber(scenario, (Number) old, (Number) wanted, loosely);
    }
    Scenario steered = replaceText(scenario, old.toString(), wanted.toString(), loosely);
    if (steered != null && !loosely && !old.equals(wanted)) {
      values.vocabulary.own.add(wanted);
    }
    return steered;
  }

  private @Nullable Scenario replaceText(
      Scenario scenario, String old, String wanted, boolean loosely) {
    Scenario steered =
        change(
            scenario,
            value -> {
              String text = value instanceof Character ? value.toString() : Values.asText(value);
              int at =
                  text == null || (old.isEmpty() && !loosely && !text.isEmpty())
                      ? -1
                      : find(text, old);
              if (text == null || at < 0) {
                return null;
              }
              String changed = Texts.spliced(text, at, at + old.length(), wanted);
              return !(value instanceof Character)
                  ? Values.fromText(changed, value.getClass())
                  : changed.isEmpty() ? null : (Object) changed.charAt(0);
            });
    return steered != null || !loosely
        ? steered
        : change(
            scenario,
            value -> {
              String text = Values.asText(value);
              int at = text == null ? 0 : values.texts.place(text);
              return text == null
                  ? null
                  : Values.fromText(
                      dice.oneIn(3) ? wanted : Texts.spliced(text, at, at, wanted),
                      value.getClass());
            });
  }

  /** Any one of its places, in either case; -1 if it has none. */
  private int find(String text, String part) {
    int found = -1;
    int count = 0;
    for (int at = 0; at + part.length() <= text.length(); at++) {
      found =
          text.regionMatches(true, at, part, 0, part.length()) && dice.oneIn(++count) ? at : found;
    }
    return found;
  }

  private @Nullable Scenario replaceNumber(
      Scenario scenario, Number old, Number wanted, boolean loosely) {
    int nudge = dice.percent(65) ? 0 : dice.oneIn(2) ? 1 : -1;
    boolean isWhole = !(old instanceof Double);
    Number target =
        isWhole
            ? (Number) (wanted.longValue() + nudge)
            : (Number) (wanted.doubleValue() + nudge / 2.0);
    return change(
        scenario,
        value -> {
          Number number =
              value instanceof Character
                  ? (Number) (int) (Character) value
                  : value instanceof Number ? (Number) value : null;
          if (number == null) {
            return isWhole ? inSequence(value, old.longValue(), target.longValue(), loosely) : null;
          } else if ((isWhole && !(number instanceof Double))
              ? number.longValue() == old.longValue()
              : number.doubleValue() == old.doubleValue()) {
            return Values.convert(target, value.getClass());
          } else if (!loosely) {
            return null;
          }
          int sign = dice.percent(65) ? 1 : -1;
          return isWhole
              ? Values.convert(
                  number.longValue() + sign * (target.longValue() - old.longValue()),
                  value.getClass())
              : Values.convert(
                  number.doubleValue() + sign * (target.doubleValue() - old.doubleValue()),
                  value.getClass());
        });
  }

  /** The number may be an element of a text or an array, a numeral in it, or its length. */
  private @Nullable Object inSequence(Object value, long old, long wanted, boolean loosely) {
    String text = Values.asText(value);
    if (text == null) {
      return value.getClass().isArray() ? inArray(value, old, wanted) : null;
    }
    boolean areCharacters = old == (char) old && wanted == (char) wanted;
    int at = areCharacters ? find(text, String.valueOf((char) old)) : -1;
    String changed = null;
    if (at >= 0) {
      changed = Texts.spliced(text, at, dice.oneIn(5) ? at : at + 1, String.valueOf((char) wanted));
    } else if (wanted == (char) wanted && wanted >= ' ' && old <= 0 && dice.oneIn(2)) {
      changed = text + (char) wanted;
    } else if (dice.oneIn(2) && (at = find(text, String.valueOf(old))) >= 0) {
      changed = Texts.spliced(text, at, at + String.valueOf(old).length(), String.valueOf(wanted));
    } else if ((loosely || text.length() == old) && Math.abs(wanted - old) < Texts.LONGEST) {
      changed = resized(text, (int) (wanted - old));
    }
    return changed == null ? null : Values.fromText(changed, value.getClass());
  }

  private String resized(String text, int growth) {
    int at = values.texts.place(text);
    if (growth < 0) {
      int from = Math.max(0, Math.min(at, text.length() + growth));
      return Texts.spliced(text, from, Math.min(text.length(), from - growth), "");
    }
    char[] filling = new char[growth];
    Arrays.fill(
        filling,
        text.isEmpty() || dice.oneIn(3)
            ? dice.pick("a 1")
            : text.charAt(Math.min(at, text.length() - 1)));
    return Texts.spliced(text, at, at, new String(filling));
  }

  private @Nullable Object inArray(Object array, long old, long wanted) {
    for (int i = 0; i < Array.getLength(array); i++) {
      Object element = Array.get(array, i);
      if (element instanceof Number && ((Number) element).longValue() == old && dice.percent(70)) {
        return Values.spliced(array, i, i + 1, Values.convert(wanted, element.getClass()));
      }
    }
    return null;
  }

  /** Changes one of the literals for which the change gives a value. */
  private @Nullable Scenario change(Scenario scenario, Function<Object, @Nullable Object> change) {
    int start = dice.below(scenario.size());
    for (int i = 0; i < scenario.size(); i++) {
      int index = (start + scenario.size() - i) % scenario.size();
      Op op = scenario.step(index).op;
      Object value = op instanceof Literal ? ((Literal) op).value : null;
      Object changed = value == null ? null : change.apply(value);
      if (changed != null) {
        return scenario.replacing(index, new Step(new Literal(changed)));
      }
    }
    return null;
  }
}
