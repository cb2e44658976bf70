package shop;

import java.time.Instant;
import java.time.ZoneId;

public final class Setup {
  public static String mode() {
    return "mode " + System.getenv("SHOP_MODE");
  }

  public static String region() {
    return System.getProperty("shop.region", "none");
  }

  public static String price(double amount) {
    return String.format("%.2f", amount);
  }

  public static int hourOf(long millis) {
    return Instant.ofEpochMilli(millis).atZone(ZoneId.systemDefault()).getHour();
  }

  public static int encodedLength(String text) {
    return text.getBytes().length;
  }
}
