package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.ResourceBundle;
import org.junit.jupiter.api.Test;

class CartTest {
  @Test
  void usesGeneratedFiles() {
    assertEquals("EUR", ResourceBundle.getBundle("shop").getString("currency"));
    assertEquals(10, Limits.items++);
  }

  @Test
  void runsOnTheLauncher() {
    assertTrue(System.getProperty("java.specification.version").endsWith(System.getProperty("testJava")));
  }

  @Test
  void isExcluded() {
    fail();
  }
}

class SalesTaxTest {
  @Test
  void isAloneInItsJvm() {
    assertEquals(10, Limits.items++);
  }
}

class ExcludedTaxTest {
  @Test
  void fails() {
    fail();
  }
}

class RegionTest {
  @Test
  void region() {
    assertEquals("eu", System.getProperty("region"));
  }

  @Test
  void isNotIncluded() {
    fail();
  }
}
