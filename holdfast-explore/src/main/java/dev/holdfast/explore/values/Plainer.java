package dev.holdfast.explore.values;

import java.lang.reflect.Array;
import java.util.Objects;
import java.util.function.Predicate;

/** Brings a literal as near to {@code "a"}, 0 or 1 as a purpose allows. */
public final class Plainer {
  private static final int[] PLAIN_NUMBERS = {1, 2, 0, 3, -1, 10, 100};
  private static final String PLAIN_CHARACTERS = "ab1A ";
  private static final int LONGEST_POLISHED = 40;

  private final Predicate<Object> serves;

  private Plainer(Predicate<Object> serves) {
    this.serves = serves;
  }

  /** The last value that the test accepts is the plainest found. */
  public static void simplify(Object value, Predicate<Object> serves) {
    Plainer plainer = new Plainer(serves);
    if (value instanceof String || value instanceof char[]) {
      plainer.text(Objects.requireNonNull(Values.asText(value)), value.getClass());
    } else if (value instanceof Number) {
      plainer.number((Number) value);
    } else if (value instanceof Character) {
      plainer.character((Character) value);
    } else if (value.getClass().isArray()) {
      plainer.array(value);
    }
  }

  private void number(Number value) {
    for (int plain : PLAIN_NUMBERS) {
      if (value.doubleValue() == plain || serves.test(Values.convert(plain, value.getClass()))) {
        return;
      }
    }
    boolean isWhole = value.doubleValue() == (double) value.longValue();
    if (!isWhole
        && (value.doubleValue() == 0.5 || serves.test(Values.convert(0.5, value.getClass())))) {
      return;
    }
    long whole = value.longValue();
    boolean isExtreme =
        whole == Integer.MAX_VALUE
            || whole == Integer.MIN_VALUE
            || whole == Long.MAX_VALUE
            || whole == Long.MIN_VALUE;
    for (long power = 10;
        power < Math.abs((double) whole) && power < Long.MAX_VALUE / 10;
        power *= 10) {
      if (serves.test(Values.convert(Long.signum(whole) * power, value.getClass()))) {
        return;
      }
    }
    for (long unit = 1_000_000_000_000L; unit > 0 && !isExtreme; unit /= 10) {
      long rounded = whole / unit * unit;
      if (rounded != 0
          && (rounded != whole || !isWhole)
          && serves.test(Values.convert(rounded, value.getClass()))) {
        return;
      }
    }
  }

  private void character(char value) {
    for (int i = 0; i < PLAIN_CHARACTERS.length(); i++) {
      if (value == PLAIN_CHARACTERS.charAt(i) || serves.test(PLAIN_CHARACTERS.charAt(i))) {
        return;
      }
    }
  }

  private void text(String given, Class<?> type) {
    Predicate<String> fits = text -> serves.test(Values.fromText(text, type));
    if (given.equals("a") || fits.test("a") || given.equals("b") || fits.test("b")) {
      return;
    }
    String text = given;
    for (int span = Integer.highestOneBit(text.length()); span > 0; span /= 2) {
      for (int end = text.length(); end >= span; ) {
        String shorter = text.substring(0, end - span) + text.substring(end);
        boolean taken = fits.test(shorter);
        text = taken ? shorter : text;
        end -= taken || span > 2 ? span : 1;
        end = text.length() > LONGEST_POLISHED * 4 && span < 8 ? 0 : end;
      }
    }
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length && characters.length <= LONGEST_POLISHED; i++) {
      int at = i;
      new Plainer(plain -> takes(characters, at, (Character) plain, fits)).character(characters[i]);
    }
  }

  private static boolean takes(char[] text, int at, char plain, Predicate<String> fits) {
    char before = text[at];
    text[at] = plain;
    boolean taken = fits.test(new String(text));
    text[at] = taken ? plain : before;
    return taken;
  }

  private void array(Object given) {
    Object[] best = {given};
    Predicate<Object> takes =
        array -> {
          boolean taken = serves.test(array);
          best[0] = taken ? array : best[0];
          return taken;
        };
    for (int span = Integer.highestOneBit(Array.getLength(given)); span > 0; span /= 2) {
      for (int end = Array.getLength(best[0]); end >= span; end -= span) {
        boolean unused = takes.test(Values.spliced(best[0], end - span, end, null));
      }
    }
    for (int i = 0; i < Math.min(Array.getLength(best[0]), LONGEST_POLISHED); i++) {
      int at = i;
      simplify(
          Array.get(best[0], at), plain -> takes.test(Values.spliced(best[0], at, at + 1, plain)));
    }
  }
}
