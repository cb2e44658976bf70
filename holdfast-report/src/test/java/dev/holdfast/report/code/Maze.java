package dev.holdfast.report.code;

import java.util.function.IntConsumer;

/** Every kind of condition, with a line behind each way out that says when it runs. */
public final class Maze {
  private Maze() {}

  public static void walk(int a, int b, IntConsumer ran) {
    Object nothingOrText = a % 2 == 0 ? null : "a";
    Object other = b % 2 == 0 ? null : "a";
    if (a == b || a == 0) {
      here(ran);
    }
    if (a != 2 && b != 0) {
      here(ran);
    }
    if (a < b || b < 0) {
      here(ran);
    } else if (a > b + 1 || a > 0) {
      here(ran);
    }
    if (a <= b && (long) b >= 1L && a <= 0) {
      here(ran);
    }
    if (nothingOrText == null) {
      here(ran);
    } else if (nothingOrText != other) {
      here(ran);
    }
    if (other != null && other == nothingOrText) {
      here(ran);
    }
    for (int i = 0; i < a; i++) {
      switch (i + b) {
        case 0, 2 -> here(ran);
        case 1 -> here(ran);
        case 3 -> here(ran);
        default -> here(ran);
      }
    }
    switch (a * 1000) {
      case -1000 -> here(ran);
      case 2000 -> here(ran);
      default -> {}
    }
    switch ("n" + b) {
      case "n1" -> here(ran);
      case "n2" -> here(ran);
      default -> {}
    }
    if (a == -3) {
      refuseBelowZero(b);
      here(ran);
    }
    if (b == 3) {
      here(ran);
    }
  }

  private static void refuseBelowZero(int number) {
    if (number < 0) {
      throw new IllegalArgumentException();
    }
  }

  private static void here(IntConsumer ran) {
    ran.accept(new Throwable().getStackTrace()[1].getLineNumber());
  }
}
