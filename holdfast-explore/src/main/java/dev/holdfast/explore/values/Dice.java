package dev.holdfast.explore.values;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded chance. */
public final class Dice {
  private final SplittableRandom random;

  public Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  /** From 0 up to the bound, without it. */
  public int below(int bound) {
    return (int) (((random.nextInt() & 0xffffffffL) * bound) >>> 32);
  }

  public int between(int least, int most) {
    return least + below(most - least + 1);
  }

  public boolean percent(int chance) {
    return below(100) < chance;
  }

  public boolean oneIn(int count) {
    return below(count) == 0;
  }

  /** How many times in a row something of this chance happens. */
  public int streak(int percent, int most) {
    int count = 0;
    while (count < most && percent(percent)) {
      count++;
    }
    return count;
  }

  public long bits() {
    return random.nextLong();
  }

  public <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  public <T> T pick(T[] choices) {
    return choices[below(choices.length)];
  }

  public char pick(String characters) {
    return characters.charAt(below(characters.length()));
  }
}
