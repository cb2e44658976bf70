package till;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

public class Till {
  static int receipts;

  private final Rates rates;
  private final List<Integer> prices = new ArrayList<>();

  public Till(Rates rates) {
    this.rates = rates;
  }

  public void scan(int cents) {
    if (cents <= 0) {
      throw new IllegalArgumentException("No price: " + cents);
    }
    prices.add(cents);
  }

  public int total(String country) {
    int sum = 0;
    for (int cents : prices) {
      sum += cents;
    }
    return sum + sum * rates.percentFor(country) / 100;
  }

  public static String receipt() {
    return "Nº " + ++receipts + " at " + Instant.ofEpochMilli(System.currentTimeMillis());
  }

  public static char initial(String name) {
    return name.charAt(0);
  }
}
