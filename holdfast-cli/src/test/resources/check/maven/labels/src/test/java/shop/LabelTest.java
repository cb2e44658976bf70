package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class LabelTest {
  @Test
  public void shape() {
    assertEquals("round", Label.SHAPE);
  }

  @Test
  public void colour() {
    assertEquals("red", Label.COLOUR);
  }

  @Test
  public void motto() {
    assertEquals("fresh", Label.MOTTO);
  }
}
