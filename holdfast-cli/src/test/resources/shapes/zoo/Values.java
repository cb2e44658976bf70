package zoo;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

public final class Values {
  private Values() {}

  public static double negate(double value) {
    return -value;
  }

  public static boolean isNumber(float value) {
    return value == value;
  }

  public static String shout(String text) {
    return text + "!";
  }

  public static String kind(Object value) {
    return "object";
  }

  public static String kind(String value) {
    return "string";
  }

  public static String kind(long value) {
    return "long";
  }

  public static int sum(int... numbers) {
    int sum = 0;
    for (int number : numbers) {
      sum += number;
    }
    return sum;
  }

  public static <T extends Comparable<T>> T larger(T one, T other) {
    return one.compareTo(other) > 0 ? one : other;
  }

  public static Optional<String> firstKey(SortedMap<String, Integer> counts) {
    return counts.isEmpty() ? Optional.empty() : Optional.of(counts.firstKey());
  }

  public static LocalDate dayOf(ZonedDateTime time) {
    return time.toLocalDate();
  }

  public static int yearOf(Calendar calendar) {
    return calendar.get(Calendar.YEAR);
  }

  public static BigDecimal doubled(BigDecimal amount) {
    return amount.add(amount);
  }

  public static void appendTo(List<String> first, List<String> second) {
    first.add("x");
    second.add("y");
  }

  public static long total(int[][] grid) {
    long total = 0;
    for (int[] row : grid) {
      total += sum(row);
    }
    return total;
  }

  public static int lengthOf(Map<String, String> documents, String key) {
    return documents.get(key).length();
  }

  public static int factorial(int n) {
    if (n < 0) {
      throw new IllegalArgumentException("negative: " + n);
    }
    return n == 0 ? 1 : n * factorial(n - 1);
  }

  public static String firstLine(java.io.BufferedReader reader) throws java.io.IOException {
    return reader.readLine();
  }

  public static double third(double value) {
    return value / 3;
  }
}
