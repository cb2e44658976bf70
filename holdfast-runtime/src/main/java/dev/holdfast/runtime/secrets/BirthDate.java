package dev.holdfast.runtime.secrets;

import java.time.LocalDate;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A date of birth in a text. Its placeholder keeps the year, so that an age stays within one year.
 * Its day equals its month, so it is valid in either order and in fields of one digit.
 */
final class BirthDate {
  private static final long DAY_MILLIS = 86_400_000L;

  /** Makes midnight in any zone from UTC-12 to UTC+11 fall on its own date. */
  private static final long ZONE_MARGIN_MILLIS = 11 * 3_600_000L;

  private static final int MAX_LENGTH = 80;

  /** Stands for a month's name in another language than English. */
  private static final int FOREIGN_MONTH = 13;

  private static final String[] MONTH_NAMES =
      "January February March April May June July August September October November December"
          .split(" ");

  private final String text;

  /** Start and end index of the year, and of the other two fields in the text's order. */
  private final int[] bounds;

  /** From 1 if the text names the month. The third field is then empty. */
  private final int namedMonth;

  private BirthDate(String text, int namedMonth, int... bounds) {
    this.text = text;
    this.namedMonth = namedMonth;
    this.bounds = bounds;
  }

  /** Reads the date at the start of {@code text}. A time may follow it. */
  static @Nullable BirthDate parse(String text) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    int[] runs = new int[6];
    int runCount = 0;
    for (int i = 0; i < text.length() && runCount < 3; i++) {
      if (Chars.isDigit(text.charAt(i))) {
        runs[2 * runCount] = i;
        while (Chars.isDigit(Chars.at(text, i))) {
          i++;
        }
        runs[2 * runCount++ + 1] = i;
      }
    }
    int firstLength = runs[1] - runs[0];
    int month = runCount >= 2 ? findNamedMonth(text.substring(0, runs[2])) : 0;
    if (month == 0 && runCount >= 2 && firstLength <= 2 && runs[3] - runs[2] == 4) {
      month = Chars.countLetters(text.substring(0, runs[2])) >= 3 ? FOREIGN_MONTH : 0;
    }
    int start = runs[0];
    boolean isAtStart = start == Chars.skipBlanks(text, 0);
    BirthDate date = null;
    if (month > 0) {
      date =
          firstLength == 4
              ? new BirthDate(text, month, runs[0], runs[1], runs[2], runs[3], 0, 0)
              : new BirthDate(text, month, runs[2], runs[3], runs[0], runs[1], 0, 0);
    } else if (isAtStart && (firstLength == 8 || firstLength == 6)) {
      int end = runs[1];
      date = new BirthDate(text, 0, start, end - 4, end - 4, end - 2, end - 2, end);
      if (!date.isValid()) {
        date = new BirthDate(text, 0, start + 4, end, start, start + 2, start + 2, start + 4);
      }
    } else if (isAtStart
        && runCount == 3
        && runs[2] - runs[1] <= 2
        && runs[4] - runs[3] <= 2
        && text.charAt(runs[1]) != '%') {
      date =
          firstLength == 4
              ? new BirthDate(text, 0, runs)
              : new BirthDate(text, 0, runs[4], runs[5], runs[0], runs[1], runs[2], runs[3]);
    }
    return date != null && date.isValid() ? date : null;
  }

  /** The date of an instant, in ISO 8601. */
  static String formatMillis(long epochMillis) {
    return LocalDate.ofEpochDay(Math.floorDiv(epochMillis + ZONE_MARGIN_MILLIS, DAY_MILLIS))
        .toString();
  }

  /** Moves an instant by whole days, to the date that {@link #formatMillis} would give. */
  static long moveMillis(long epochMillis, String isoDate) {
    long day =
        LocalDate.of(
                Integer.parseInt(isoDate.substring(0, 4)),
                Integer.parseInt(isoDate.substring(5, 7)),
                Integer.parseInt(isoDate.substring(8, 10)))
            .toEpochDay();
    return epochMillis
        + (day - Math.floorDiv(epochMillis + ZONE_MARGIN_MILLIS, DAY_MILLIS)) * DAY_MILLIS;
  }

  int getEnd() {
    return Math.max(bounds[1], Math.max(bounds[3], bounds[5]));
  }

  String createPlaceholder(StandIns standIns) {
    char[] placeholder = text.toCharArray();
    // A month's name must keep its length, so only the day changes, or else the year.
    int value = namedMonth > 0 ? 1 : choosePlaceholderDay(standIns);
    if (namedMonth > 0) {
      String key = "born" + getField(0) + "/" + namedMonth;
      if (getField(1) == 1 ? standIns.isReal(key) : !standIns.tryIssue(key, 0)) {
        placeholder[bounds[1] - 1] = (char) (placeholder[bounds[1] - 1] ^ 1);
        standIns.tryIssue("born" + (getField(0) ^ 1) + "/" + namedMonth, 0);
      }
    }
    for (int field = 1; field < 3; field++) {
      for (int i = bounds[2 * field]; i < bounds[2 * field + 1]; i++) {
        placeholder[i] = (char) ('0' + (i == bounds[2 * field + 1] - 1 ? value : 0));
      }
    }
    return new String(placeholder);
  }

  /** Adds the common formats of this date, in both orders if the text does not tell them apart. */
  void addOtherForms(StandIns standIns, KnownSecrets.Adder known) {
    if (bounds[1] - bounds[0] != 4 || text.equals(createPlaceholder(standIns))) {
      return;
    }
    int first = namedMonth > 0 ? namedMonth : getField(1);
    int second = getField(namedMonth > 0 ? 1 : 2);
    addFormats(first, second, standIns, known);
    if (namedMonth == 0 && bounds[0] > 0) {
      addFormats(second, first, standIns, known);
    }
  }

  private void addFormats(int month, int day, StandIns standIns, KnownSecrets.Adder known) {
    if (month > 12) {
      return;
    }
    String year = text.substring(bounds[0], bounds[1]);
    String mm = Integer.toString(100 + month).substring(1);
    String dd = Integer.toString(100 + day).substring(1);
    String name = MONTH_NAMES[month - 1];
    String shortName = name.substring(0, 3);
    String[] formats = {
      year + "-" + mm + "-" + dd,
      year + "/" + mm + "/" + dd,
      year + mm + dd,
      dd + "/" + mm + "/" + year,
      dd + "." + mm + "." + year,
      dd + "-" + mm + "-" + year,
      mm + "/" + dd + "/" + year,
      month + "/" + day + "/" + year,
      day + "." + month + "." + year,
      day + " " + name + " " + year,
      name + " " + day + ", " + year,
      day + " " + shortName + " " + year,
      shortName + " " + day + ", " + year
    };
    for (String format : formats) {
      BirthDate date = parse(format);
      if (date != null) {
        known.add(format, date.createPlaceholder(standIns));
      }
    }
  }

  private int choosePlaceholderDay(StandIns standIns) {
    int low = Math.min(getField(1), getField(2));
    int high = Math.max(getField(1), getField(2));
    String year = "born" + getField(0);
    String key = year + "/" + low + "/" + high;
    if (low == high && low % 2 == 0 && low <= 8 && !standIns.isReal(key)) {
      return low;
    }
    int serial = standIns.serialOf(key, year);
    for (int attempt = 0; ; attempt++) {
      int day = 2 + 2 * ((serial - 1 + attempt) % 4);
      if (standIns.tryIssue(year + "/" + day + "/" + day, attempt)) {
        return day;
      }
    }
  }

  private boolean isValid() {
    int yearLength = bounds[1] - bounds[0];
    if ((yearLength != 2 && yearLength != 4)
        || bounds[3] - bounds[2] > 2
        || bounds[5] - bounds[4] > 2) {
      return false;
    }
    int first = getField(1);
    int second = namedMonth > 0 ? 1 : getField(2);
    return (yearLength == 2 || (getField(0) >= 1850 && getField(0) <= 2150))
        && Math.min(first, second) >= 1
        && Math.min(first, second) <= 12
        && Math.max(first, second) <= 31;
  }

  private int getField(int index) {
    return Integer.parseInt(text.substring(bounds[2 * index], bounds[2 * index + 1]));
  }

  private static int findNamedMonth(String text) {
    String lowerCase = text.toLowerCase(Locale.ROOT);
    for (int i = 0; i < MONTH_NAMES.length; i++) {
      if (lowerCase.contains(MONTH_NAMES[i].substring(0, 3).toLowerCase(Locale.ROOT))) {
        return i + 1;
      }
    }
    return 0;
  }
}
