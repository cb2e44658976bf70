package shop;

import java.util.logging.Level;
import org.jspecify.annotations.NullMarked;

@NullMarked
public class Cart {
  static int createdCount;

  public Cart() {
    createdCount++;
  }

  public String getLogLevel() {
    return Level.INFO.getName();
  }
}
