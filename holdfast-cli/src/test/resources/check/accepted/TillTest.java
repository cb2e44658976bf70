package shop;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class TillTest {
  static final long PRICE = 250;
  final Till till = new Till();

  @Test
  void myOwnName() {
    // Agreed with the accountant.
    assertEquals(  275 , /* cents */ till.cents(), "price");   assertEquals('B', till.grade());
  }

  @Test
  void flips() {
    assertFalse(till.isOpen());
  }

  @Test
  void nulls() {
    assertNull(till.note());
    assertEquals(DayOfWeek.MONDAY, till.closedOn());
  }

  @Test
  void texts() {
    String expected = "Zo\u00eb \"Z\" \\u0041";
    assertEquals(expected, till.owner());
    assertEquals("""
        tea
          rye\s
        """, till.receipt());
    assertEquals(
        "tea\n"
            + "  rye \n",
        till.receipt());
  }

  @Test
  void sequences() {
    assertArrayEquals(new int[] {
        0x1, // copper
        5, 10, 20}, till.coins());
    assertEquals(Arrays.asList("tea", "oat"), till.goods());
  }

  @Test
  void decimals() {
    assertEquals(new BigDecimal("1.50"), till.change());
  }

  @Test
  void throwing() {
    IllegalStateException e = assertThrows(IllegalStateException.class, () -> till.refund());
    assertEquals("closed", e.getMessage());
  }

  @Test
  @SuppressWarnings("unchecked")
  void printing() {
    BiConsumer<String, Integer> printer = mock(BiConsumer.class);
    till.print(printer);
    verify(printer, times(2)).accept("tea", 275);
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
