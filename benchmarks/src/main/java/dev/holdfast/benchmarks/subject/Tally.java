package dev.holdfast.benchmarks.subject;

import java.util.Map;
import java.util.TreeMap;

/** Adds up orders such as {@code tea=2,rye=1}: a little parsing, and a little state. */
public final class Tally {
  private final Map<String, Integer> counts = new TreeMap<>();

  public void addAll(String order) {
    int start = 0;
    while (start < order.length()) {
      int comma = order.indexOf(',', start);
      int end = comma < 0 ? order.length() : comma;
      add(order.substring(start, end));
      start = end + 1;
    }
  }

  private void add(String line) {
    int sign = line.indexOf('=');
    int count = sign < 0 ? 1 : 0;
    for (int i = sign + 1; sign >= 0 && i < line.length(); i++) {
      char digit = line.charAt(i);
      count = digit >= '0' && digit <= '9' ? count * 10 + digit - '0' : count;
    }
    counts.merge(sign < 0 ? line : line.substring(0, sign), count, Integer::sum);
  }

  public int countOf(String item) {
    return counts.getOrDefault(item, 0);
  }
}
