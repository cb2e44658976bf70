package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.fail;

import org.junit.jupiter.api.Test;

class RegionChecks {
  @Test
  void region() {
    assertEquals("eu", System.getProperty("region"));
  }

  @Test
  void hasNoModule() {
    assertFalse(getClass().getModule().isNamed());
  }

  @Test
  void hasFailed() {
    fail("excluded");
  }

  @Test
  void other() {
    fail("not included");
  }
}
