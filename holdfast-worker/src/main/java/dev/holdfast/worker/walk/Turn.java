package dev.holdfast.worker.walk;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of input, and what the program's comparisons say that it could have been instead. */
final class Turn {
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}(\\.\\d{1,9})?");
  private static final int MOST_VARIANTS = 48;
  private static final int LONGEST_LINE = 500;

  /** Tells apart the places at which the program reads. */
  final String prompt;

  final String line;

  /** Other lines, each under the comparison that it is meant to turn. */
  final Map<String, String> variants = new LinkedHashMap<>();

  /** The texts that the line, or a word of it, was compared with. */
  final Set<String> words = new LinkedHashSet<>();

  private final List<MatchResult> numbers = new ArrayList<>();

  Turn(String prompt, String line) {
    this.prompt = prompt;
    this.line = line;
    for (Matcher number = NUMBER.matcher(line); number.find() && numbers.size() < 6; ) {
      numbers.add(number.toMatchResult());
    }
  }

  /**
   * @param open whether the comparison has a way out that no run has taken
   */
  void compared(int slot, BigDecimal left, BigDecimal right, boolean open) {
    if (variants.size() >= MOST_VARIANTS) {
      return;
    }
    for (int side = 0; side < 2; side++) {
      BigDecimal own = side == 0 ? left : right;
      BigDecimal gap = (side == 0 ? right : left).subtract(own);
      for (MatchResult number : numbers) {
        BigDecimal typed = new BigDecimal(number.group());
        // An operand that is not the number itself may still move with it.
        for (int beyond = -1; beyond <= 1 && (open || typed.compareTo(own) == 0); beyond++) {
          String other = typed.add(gap).add(BigDecimal.valueOf(beyond)).toPlainString();
          propose(
              slot + " " + side + " " + beyond + " " + number.start(),
              line.substring(0, number.start()) + other + line.substring(number.end()));
        }
      }
      if (open
          && own.abs().intValue() < 0x10000
          && gap.abs().compareTo(BigDecimal.valueOf(LONGEST_LINE)) < 0) {
        proposeShapes(slot + " " + side, own.intValue(), own.add(gap).intValue());
      }
    }
  }

  /** The operand may be the line's length, its count of words, or one of its characters. */
  private void proposeShapes(String comparison, int own, int wanted) {
    for (int size = Math.max(0, wanted - 1); size <= wanted + 1; size++) {
      if (own == line.length()) {
        propose(
            comparison + " length " + size,
            (line + String.join("", Collections.nCopies(size, "a"))).substring(0, size));
      }
      List<String> parts = new ArrayList<>(Arrays.asList(line.trim().split(" +")));
      if (own == parts.size() && size < 8) {
        parts.addAll(Collections.nCopies(size, "1"));
        propose(comparison + " words " + size, String.join(" ", parts.subList(0, size)));
      }
    }
    if (own >= ' ' && wanted >= ' ' && line.indexOf(own) >= 0) {
      replaced(
          comparison + " character", String.valueOf((char) own), String.valueOf((char) wanted));
    }
  }

  /** The program tested a text, which may be part of the line, against another. */
  void replaced(String comparison, String own, String wanted) {
    int at = line.toLowerCase(Locale.ROOT).indexOf(own.toLowerCase(Locale.ROOT));
    if (at >= 0
        && at + own.length() <= line.length()
        && (!own.isEmpty() || line.trim().isEmpty())) {
      words.add(wanted);
      propose(
          comparison + " " + wanted,
          line.substring(0, at) + wanted + line.substring(at + own.length()));
    }
  }

  private void propose(String comparison, String variant) {
    boolean isLine =
        variant.length() <= LONGEST_LINE && variant.indexOf('\n') < 0 && variant.indexOf('\r') < 0;
    if (isLine && !variant.equals(line) && variants.size() < MOST_VARIANTS) {
      variants.putIfAbsent(comparison, variant);
    }
  }
}
