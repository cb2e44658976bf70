package shop;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class TillTest {
  static final long PRICE = 250;
  final Till till = new Till();

  @Test
  void myOwnName() {
    // Agreed with the accountant.
    assertEquals(  250 , /* cents */ till.cents(), "price");   assertEquals('A', till.grade());
  }

  @Test
  void flips() {
    assertTrue(till.isOpen());
  }

  @Test
  void nulls() {
    assertEquals("none", till.note());
    assertNull(till.closedOn());
  }

  @Test
  void texts() {
    String expected = "Ann";
    assertEquals(expected, till.owner());
    assertEquals("""
        tea
        """, till.receipt());
    assertEquals(
        "tea\n"
            + "jam\n",
        till.receipt());
  }

  @Test
  void sequences() {
    assertArrayEquals(new int[] {
        0x1, // copper
        2, 10}, till.coins());
    assertEquals(Arrays.asList("tea", "rye", "jam"), till.goods());
  }

  @Test
  void decimals() {
    assertEquals(new BigDecimal("1.25"), till.change());
  }

  @Test
  void throwing() {
    IllegalArgumentException e = assertThrows(IllegalArgumentException.class, () -> till.refund());
    assertEquals("no receipt", e.getMessage());
  }

  @Test
  @SuppressWarnings("unchecked")
  void printing() {
    BiConsumer<String, Integer> printer = mock(BiConsumer.class);
    till.print(printer);
    verify(printer).accept("tea", 250);
  }

  @Test
  void keptBecauseOfAConstant() {
    assertEquals('A', till.grade());
    assertEquals(PRICE, till.cents());
  }

  @Test
  void keptBecauseItVaries() {
    assertEquals(1L, System.nanoTime());
  }

  @Test
  void keptBecauseItThrows() {
    till.refund();
  }
}
