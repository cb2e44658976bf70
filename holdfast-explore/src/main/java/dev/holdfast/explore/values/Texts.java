package dev.holdfast.explore.values;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Makes up texts from tokens, and varies them as a parser's input would vary. */
public final class Texts {
  public static final int LONGEST = 1_200;

  private static final String[] PLAIN = {
    "a", "b", "c", "ab", "abc", "A", "x", "1", "", "a b", "foo"
  };
  private static final String[] NUMERALS = {
    "0",
    "1",
    "2",
    "-1",
    "10",
    "12",
    "007",
    "1.5",
    "-0",
    "1e3",
    "0x1F",
    "1.0E-2",
    "2147483647",
    "2147483648",
    "-2147483648",
    "9223372036854775807",
    "-9223372036854775808",
    "9223372036854775808"
  };
  private static final String[] BRACKETS = {"()", "[]", "{}", "\"\"", "''", "<>", "  "};
  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  private static final String MARKS = " \t\n\r,.:;-_+=/\\*#'\"()[]{}<>!?@$%&|^~`";
  private static final String RARE =
      "\0\u007f\u00a0\u00e9\u00df\u0416\u20ac\u2028\ud83d\ude00\uffff";
  private static final int MOST_KEPT = 512;

  private final Dice dice;
  private final Vocabulary vocabulary;

  /** Texts that led somewhere. */
  private final List<String> kept = new ArrayList<>();

  Texts(Dice dice, Vocabulary vocabulary) {
    this.dice = dice;
    this.vocabulary = vocabulary;
  }

  public void keep(String text) {
    if (kept.size() < MOST_KEPT) {
      kept.add(text);
    } else {
      kept.set(dice.below(MOST_KEPT), text);
    }
  }

  String fresh() {
    int roll = dice.below(100);
    if (roll < 35) {
      return dice.pick(PLAIN);
    } else if (roll < 55 && !kept.isEmpty()) {
      return dice.pick(kept);
    }
    StringBuilder text = new StringBuilder(token());
    for (int more = dice.streak(55, 8); more > 0; more--) {
      text.append(token());
    }
    return text.toString();
  }

  char character() {
    String word = dice.percent(35) ? vocabulary.word() : null;
    if (word != null) {
      return dice.pick(word);
    }
    int roll = dice.below(100);
    return dice.pick(
        roll < 25
            ? "abc"
            : roll < 50 ? LETTERS : roll < 65 ? "0123456789" : roll < 96 ? MARKS : RARE);
  }

  public String token() {
    int roll = dice.below(100);
    String word = roll < 55 ? vocabulary.word() : null;
    if (word != null) {
      return word;
    }
    return roll < 70
        ? dice.pick(PLAIN)
        : roll < 77 ? dice.pick(NUMERALS) : String.valueOf(character());
  }

  /** The text among other tokens, as a name stands in an option, a path or an assignment. */
  public String around(String text) {
    String before = dice.percent(75) ? token() : "";
    String after = dice.percent(60) ? "" : dice.oneIn(2) ? token() : token() + token();
    return text.length() > LONGEST / 2 ? text : before + text + after;
  }

  String varied(String text) {
    int from = place(text);
    int to = Math.min(text.length(), from + (dice.oneIn(2) ? 1 : dice.between(1, 8)));
    String part = text.substring(from, to);
    switch (dice.below(16)) {
      case 0:
      case 1:
        return spliced(text, from, to, "");
      case 2:
        return dice.oneIn(2) ? text.substring(0, from) : text.substring(from);
      case 3:
      case 4:
        return spliced(text, from, to, token());
      case 5:
        return spliced(text, from, Math.min(from + 1, to), String.valueOf(character()));
      case 6:
        return spliced(
            text, from, to, repeated(part.isEmpty() || dice.oneIn(4) ? token() : part, text));
      case 7:
        String pair = dice.pick(BRACKETS);
        return dice.oneIn(2)
            ? spliced(text, 0, text.length(), pair.charAt(0) + text + pair.charAt(1))
            : spliced(
                text, from, to, pair.charAt(0) + (dice.oneIn(2) ? part : token()) + pair.charAt(1));
      case 8:
        String other = kept.isEmpty() ? token() : dice.pick(kept);
        return spliced(
            text,
            from,
            dice.oneIn(2) ? from : text.length(),
            other.substring(dice.oneIn(2) ? 0 : place(other)));
      case 9:
        return dice.oneIn(2) ? fresh() : spliced(text, from, to, otherCase(part));
      case 10:
        return spliced(text, from, from, token() + token());
      default:
        return spliced(text, from, from, token());
    }
  }

  /** A place between characters. The ends matter most. */
  public int place(String text) {
    int roll = dice.below(10);
    return roll < 2 ? text.length() : roll < 3 ? 0 : dice.below(text.length() + 1);
  }

  /** The text unchanged if it would grow too long. */
  public static String spliced(String text, int from, int to, String middle) {
    return text.length() + middle.length() - (to - from) > LONGEST
        ? text
        : text.substring(0, from) + middle + text.substring(to);
  }

  /** Sometimes often enough to reach a limit that the code mentions, such as a buffer's size. */
  private String repeated(String part, String text) {
    Number limit = dice.oneIn(6) ? vocabulary.number() : null;
    int times = dice.between(2, 4);
    if (limit != null && !part.isEmpty() && limit.longValue() > 0 && limit.longValue() < LONGEST) {
      times = (limit.intValue() + 1 - dice.below(text.length() + 2)) / part.length();
    }
    return String.join("", Collections.nCopies(Math.max(times, 2), part));
  }

  private static String otherCase(String text) {
    String upper = text.toUpperCase(Locale.ROOT);
    return upper.equals(text) ? text.toLowerCase(Locale.ROOT) : upper;
  }
}
