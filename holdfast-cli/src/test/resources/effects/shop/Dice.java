package shop;

import java.util.Random;
import java.util.UUID;

public final class Dice {
  private static final Random RANDOM = new Random();

  public static int roll() {
    return RANDOM.nextInt(6) + 1;
  }

  public static String token() {
    return UUID.randomUUID().toString().substring(0, 8);
  }
}
