package shop;

import java.util.logging.Logger;

public final class Greeter {
  public static void greet(String name) {
    Logger.getLogger("shop").info("greeting someone");
    System.out.println("Hello, " + name);
    System.err.println("closing soon");
  }
}
