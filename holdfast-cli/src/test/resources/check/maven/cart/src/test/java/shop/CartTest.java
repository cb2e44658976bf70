package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ResourceBundle;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CartTest {
  @Test
  void deposit() {
    assertEquals(25, Cart.DEPOSIT);
  }

  @Test
  void postage() {
    assertEquals(490, Cart.POSTAGE);
  }

  @Test
  void capacity() {
    assertEquals(10, new Cart().capacity());
  }

  @Test
  void tax() {
    assertEquals(19, new Cart().taxPercent());
  }

  @Test
  void runsAsTheBuildSays() {
    assertEquals("EUR", ResourceBundle.getBundle("shop").getString("currency"));
    assertEquals("Corner Shop", System.getProperty("shop.name"));
  }

  @Test
  @Tag("slow")
  void excludedByTheBuild() {
    throw new AssertionError();
  }
}
