package shop;

import java.io.IOException;
import java.net.URI;
import java.util.Scanner;

public final class Rates {
  public static int convert(String server, int amount) throws IOException {
    try (Scanner rate = new Scanner(URI.create(server + "/rate").toURL().openStream(), "UTF-8")) {
      return amount * rate.nextInt();
    }
  }
}
