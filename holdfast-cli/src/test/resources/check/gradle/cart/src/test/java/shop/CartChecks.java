package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ResourceBundle;
import org.junit.jupiter.api.Test;

class CartChecks {
  @Test
  void capacity() {
    assertEquals(10, Limits.ITEMS);
  }

  @Test
  void runsAsTheBuildSays() {
    assertEquals("EUR", ResourceBundle.getBundle("shop").getString("currency"));
    assertEquals("Corner Shop", System.getProperty("shop.name"));
  }
}
