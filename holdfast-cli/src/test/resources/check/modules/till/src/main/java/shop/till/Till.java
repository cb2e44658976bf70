package shop.till;

import java.util.UUID;
import shop.prices.Discount;

public final class Till {
  public static int total(int items, int cents) {
    return items * cents * (100 - Discount.percentFor(items)) / 100;
  }

  public static String receiptNumber() {
    return "R-" + UUID.randomUUID();
  }

  public static void main(String[] args) {
    System.out.println(total(2, 150) + total(12, 150) + " " + receiptNumber());
  }
}
