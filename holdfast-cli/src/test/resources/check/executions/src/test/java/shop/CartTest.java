package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ResourceBundle;
import org.junit.jupiter.api.Test;

class CartTest {
  @Test
  void runsInTheModuleAndAloneInItsJvm() {
    assertEquals("INFO", new Cart().getLogLevel());
    assertEquals(1, Cart.createdCount);
    assertEquals("shop", getClass().getModule().getName());
  }

  @Test
  void readsACopiedResource() {
    assertEquals("EUR", ResourceBundle.getBundle("shop").getString("currency"));
    assertEquals(System.getenv("SHOP_SIGNATURE"), ResourceBundle.getBundle("shop").getString("api.token"));
  }
}
