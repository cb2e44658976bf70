// Written by Holdfast (format 1, checksum b7a98b14), which leaves this file alone once you edit it.
package depot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.holdfast.runtime.State;
import dev.holdfast.runtime.Statics;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LedgerTest {
  @Test
  void newEntryHasDueNull() {
    Ledger.Entry entry = new Ledger.Entry();
    assertNull(entry.due);
  }

  @Test
  @Tag("private-names")
  void summarizeReturns10050362ABSecond712813() {
    State state = State.load(getClass(), "Ledger-summarize-s95my8h.state");
    Carrier carrier = mock(Carrier.class);
    state.plugIn("carrier", carrier);
    try (Statics statics = Statics.save()) {
      statics.load(state);
      when(carrier.quote("DE")).thenReturn(490);
      Ledger ledger = state.get("ledger");

      assertEquals(
          "100.50 362 [a\n, b\"] second 7 -128 {1, 3} 00000000-0000-0001-0000-000000000002 Optional[0.25] 490",
          ledger.summarize());
    }
  }
}
