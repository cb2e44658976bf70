package dev.holdfast.worker.walk;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/** The one source of chance in a search. */
public final class Dice {
  private final Random random;

  public Dice(long seed) {
    // Random's first numbers hardly differ between neighbouring seeds.
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  public Random random() {
    return random;
  }

  public boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** From the least to the most, both included. */
  public int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  public <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public String any(String... choices) {
    return any(Arrays.asList(choices));
  }

  /** Picks in proportion to weight. Empty if nothing has any. */
  public <T> Optional<T> weighted(Collection<T> choices, ToDoubleFunction<T> weightOf) {
    T picked = null;
    double total = 0;
    for (T choice : choices) {
      double weight = weightOf.applyAsDouble(choice);
      total += weight;
      if (weight > 0 && random.nextDouble() * total < weight) {
        picked = choice;
      }
    }
    return Optional.ofNullable(picked);
  }
}
