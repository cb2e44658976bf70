package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;

class LabelTest {
  @Test
  void isWoven() {
    assertEquals("woven", Label.getText());
  }

  @Test
  void isPlain() {
    assertEquals("plain", Label.getText());
  }

  @Test
  @Disabled
  void isDisabled() {}
}
