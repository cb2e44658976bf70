package dev.holdfast.explore.values;

/** Makes up and varies numbers. Most are small; the rest lie at the edges. */
final class Numbers {
  private static final Double[] FRACTIONS = {
    0.0,
    1.0,
    -1.0,
    0.5,
    -0.5,
    1.5,
    0.1,
    0.25,
    2.5,
    100.0,
    -0.0,
    1e-9,
    1e10,
    -1e10,
    1e300,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    Double.MAX_VALUE
  };

  private final Dice dice;
  private final Vocabulary vocabulary;

  Numbers(Dice dice, Vocabulary vocabulary) {
    this.dice = dice;
    this.vocabulary = vocabulary;
  }

  /** One that fits so many bits. */
  long whole(int bits) {
    int roll = dice.below(100);
    if (roll < 45) {
      return dice.below(4);
    } else if (roll < 65) {
      return dice.between(-2, 12);
    } else if (roll < 75) {
      return dice.between(-100, 100);
    } else if (roll < 85) {
      Number constant = vocabulary.number();
      return constant == null
          ? -1
          : constant.longValue() + (dice.oneIn(2) ? 0 : dice.between(-1, 1));
    } else if (roll < 93) {
      long most = (1L << ((bits == Long.SIZE && dice.oneIn(3) ? Integer.SIZE : bits) - 1)) - 1;
      int inwards = dice.oneIn(3) ? dice.between(-1, 2) : 0;
      return dice.oneIn(2) ? most - inwards : -most - 1 + inwards;
    } else if (roll < 96) {
      return ((dice.oneIn(4) ? -1L : 1L) << dice.below(bits - 1)) + dice.between(-1, 1);
    }
    return dice.bits() >> (Long.SIZE - dice.between(8, bits));
  }

  long varied(long value, int bits) {
    switch (dice.below(10)) {
      case 0:
      case 1:
        return value + 1;
      case 2:
      case 3:
        return value - 1;
      case 4:
        return value + dice.between(-16, 16);
      case 5:
        return dice.oneIn(3) ? -value : dice.oneIn(2) ? value * 2 : value / 2;
      case 6:
        return value + ((dice.oneIn(2) ? 1L : -1L) << dice.below(bits - 1));
      default:
        return whole(bits);
    }
  }

  double fraction() {
    int roll = dice.below(100);
    Number constant = roll < 15 ? vocabulary.number() : null;
    if (constant != null) {
      return constant.doubleValue();
    }
    return roll < 50
        ? dice.pick(FRACTIONS)
        : roll < 75 ? whole(Integer.SIZE) : dice.between(-1000, 1000) / 100.0;
  }

  double varied(double value) {
    switch (dice.below(8)) {
      case 0:
        return value + dice.between(-2, 2);
      case 1:
        return value + dice.between(-9, 9) * Math.pow(10, -dice.below(6));
      case 2:
        return dice.oneIn(2) ? value * 10 : value / 10;
      case 3:
        return dice.oneIn(2) ? -value : value / 2;
      default:
        return fraction();
    }
  }
}
