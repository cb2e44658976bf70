package shop;

public final class Tickets {
  private static int issued;

  public static void next() {
    issued += 1;
  }

  public static int issued() {
    return issued;
  }
}
