package shop;

import static org.junit.Assert.*;

import org.junit.Test;

public class OldTillTest {
  @Test
  public void widened() {
    assertEquals("price", 250, new Till().cents());
    assertEquals('A', new Till().grade());
  }

  @Test
  public void tolerant() {
    assertEquals(0.5, new Till().rate(), 0.01);
    org.junit.Assert.assertTrue("open", new Till().isOpen());
  }
}
