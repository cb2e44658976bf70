package dev.holdfast.worker.walk;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes up the next line of input. */
final class Typist {
  /** A program suggests inputs by setting this system property, one on each line. */
  static final String SUGGESTIONS = "holdfast.inputs";

  private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\d]+");
  private static final List<String> USUAL =
      Arrays.asList("0", "1", "2", "3", "7", "42", "y", "n", "a", "apple", "hello world");
  private static final List<String> AWKWARD =
      Arrays.asList(
          "",
          " ",
          "-1",
          "1.5",
          "2147483647",
          "-2147483648",
          "99999999999",
          "a,b",
          "?",
          "\u00e9\u00df");

  private static final int MOST_REMEMBERED = 100_000;

  private final Set<String> typed = new HashSet<>();
  private final Dice dice;
  private final List<String> suggested;
  private final List<String> constants;
  private final Map<String, List<String>> wordsByPrompt = new HashMap<>();
  private final Map<String, List<String>> linesByPrompt = new HashMap<>();

  Typist(Dice dice, List<String> suggested, List<String> constants) {
    this.dice = dice;
    this.suggested = suggested;
    this.constants = constants;
  }

  /** Remembers what the program expected of a line, and the line itself if it led to new code. */
  void learn(Turn turn, boolean wasFruitful) {
    if (typed.size() > MOST_REMEMBERED) {
      typed.clear();
    }
    typed.add(turn.line);
    turn.words.forEach(word -> remember(wordsByPrompt, turn.prompt, word));
    if (wasFruitful) {
      remember(linesByPrompt, turn.prompt, turn.line);
    }
  }

  /**
   * @param shown what the program printed since the last line
   */
  String next(String prompt, String shown, List<Turn> earlier) {
    List<String> hints = new ArrayList<>(suggested);
    String own = System.getProperty(SUGGESTIONS, "");
    hints.addAll(own.isEmpty() ? Collections.emptyList() : Arrays.asList(own.split("\n")));
    if (!hints.isEmpty() && dice.chance(0.5)) {
      return dice.any(hints);
    }
    Turn last = earlier.isEmpty() ? null : earlier.get(earlier.size() - 1);
    if (last != null && last.prompt.equals(prompt) && dice.chance(0.5)) {
      Optional<String> variant = anyUntyped(last.variants.values());
      if (variant.isPresent()) {
        return variant.get();
      }
    }
    if (last != null && dice.chance(0.15)) {
      return dice.chance(0.6) ? last.line : dice.any(earlier).line;
    }
    if (linesByPrompt.containsKey(prompt) && dice.chance(0.4)) {
      return dice.any(linesByPrompt.get(prompt));
    }
    StringBuilder line = new StringBuilder(word(prompt, shown));
    while (dice.chance(0.25)) {
      line.append(' ').append(dice.chance(0.6) ? dice.any(USUAL) : word(prompt, shown));
    }
    return line.toString();
  }

  /** A variant that was never typed comes from a value of one run, such as a secret. */
  Optional<String> anyUntyped(Collection<String> variants) {
    return dice.weighted(variants, line -> typed.contains(line) ? 0 : 1);
  }

  private String word(String prompt, String shown) {
    List<String> tokens = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(shown); token.find(); ) {
      tokens.add(token.group());
    }
    List<String> numbers = Collections.singletonList(String.valueOf(dice.between(0, 100)));
    List<String> expected = wordsByPrompt.getOrDefault(prompt, USUAL);
    List<String> pool =
        dice.any(Arrays.asList(expected, expected, USUAL, AWKWARD, numbers, tokens, constants));
    return dice.any(pool.isEmpty() ? USUAL : pool);
  }

  private static void remember(Map<String, List<String>> byPrompt, String prompt, String text) {
    List<String> known = byPrompt.computeIfAbsent(prompt, key -> new ArrayList<>());
    if (known.size() < 200 && !known.contains(text) && text.indexOf('\n') < 0) {
      known.add(text);
    }
  }
}
