package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

class ExtraTest {
  @Test
  void hasParameterNamesAndIsAloneInItsJvm(TestInfo info) {
    new Cart();
    assertEquals(1, Cart.createdCount);
    assertEquals("info", info.getTestMethod().get().getParameters()[0].getName());
  }
}
