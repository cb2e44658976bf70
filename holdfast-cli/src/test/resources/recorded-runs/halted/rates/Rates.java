package rates;

public class Rates {
  private static final int VAT = computeVat(true);

  private static int computeVat(boolean isStandard) {
    return isStandard ? 19 : 7;
  }

  public static int applyVat(int net) {
    return net + net * VAT / 100;
  }

  public static int countRows(int[][] rows) {
    return rows.length;
  }

  public static int getZone(String code) {
    switch (code) {
      case "a":
      case "b":
        return 1;
      default:
        return 2;
    }
  }

  public static int getPoints(int level) {
    int points = 0;
    switch (level) {
      case 1:
        points++;
      case 2:
        points++;
        break;
      case 3:
        points = 7;
    }
    return points;
  }

  public static int roundDown(int cents) {
    return cents > 5 ? cents - cents % 5 : 0;
  }

  public static boolean isLarge(int[] values) {
    return values.length > 10;
  }

  public static String describeThread(Thread thread) {
    return getPrefix(thread.isDaemon());
  }

  private static String getPrefix(boolean isDaemon) {
    return isDaemon ? "daemon" : "user";
  }
}
