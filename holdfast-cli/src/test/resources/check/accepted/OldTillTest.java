package shop;

import static org.junit.Assert.*;

import org.junit.Test;

public class OldTillTest {
  @Test
  public void widened() {
    assertEquals("price", 275, new Till().cents());
    assertEquals('B', new Till().grade());
  }

  @Test
  public void tolerant() {
    assertEquals(0.75, new Till().rate(), 0.01);
    org.junit.Assert.assertFalse("open", new Till().isOpen());
  }
}
