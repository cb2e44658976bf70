// Written by Holdfast (format 1, checksum 87295430), which leaves this file alone once you edit it.
package till;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.holdfast.runtime.Statics;
import dev.holdfast.runtime.Tape;
import org.junit.jupiter.api.Test;

class TillTest {
  @Test
  void receiptReturnsN1At20270104T141900967Z() {
    try (Tape tape = Tape.play(Till.class).clock("2027-01-04T14:19:00.967Z");
        Statics statics = Statics.save()) {
      statics.keep(Till.class);

      assertEquals("N\u00ba 1 at 2027-01-04T14:19:00.967Z", Till.receipt());
      assertEquals("N\u00ba 2 at 2027-01-04T14:19:00.967Z", Till.receipt());
    }
  }

  @Test
  void scanThrowsIllegalArgumentExceptionNoPrice1() {
    Till till = new Till(mock(Rates.class));

    IllegalArgumentException thrown = assertThrowsExactly(IllegalArgumentException.class, () -> till.scan(-1));
    assertEquals("No price: -1", thrown.getMessage());
  }

  @Test
  void totalReturns785() {
    Rates rates = mock(Rates.class);
    when(rates.percentFor("DE")).thenReturn(19);
    Till till = new Till(rates);
    till.scan(250);
    till.scan(410);

    assertEquals(785, till.total("DE"));
  }
}
