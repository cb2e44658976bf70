package shop;

import bank.Ledger;
import java.util.ArrayList;
import java.util.List;

/** Calls that Mockito counts or refuses in its own way. */
public class Books {
  public int postBoth(Ledger ledger, List<String> first, List<String> second) {
    ledger.post(first);
    ledger.post(second);
    return 2;
  }

  public int postAndClear(Ledger ledger) {
    ledger.post(new ArrayList<String>());
    ledger.post(null);
    return 3;
  }

  public int tagTwice(Ledger ledger) {
    ledger.tag(new ArrayList<String>());
    ledger.tag();
    return 4;
  }

  public int totalOrNone(Ledger ledger) {
    try {
      return ledger.total();
    } catch (Exception e) {
      return -1;
    }
  }
}
