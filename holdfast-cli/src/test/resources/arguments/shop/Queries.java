package shop;

import java.util.Arrays;
import java.util.Collections;
import java.util.Date;

public class Queries {
  private final Store store;

  public Queries(Store store) { this.store = store; }

  public int countUnpaid(String customer) { return store.count(new Filter(customer, false)); }

  public int countRange(int first) { return store.count(new Range(first, first + 9)); }

  public int selectOpen(long member) {
    return store.select(new Example().and("member =", member).and("state in", Arrays.asList(1, 2)));
  }

  public int selectAll() {
    Example everything = new Example();
    return store.select(everything);
  }

  public int querySince(long millis) { return store.query("since ?, ?", new Date(millis), "x"); }

  public int queryNamed(String city) {
    return store.query("in :city", Collections.singletonMap("city", city));
  }

  public int countNobody() { return store.countByName("nobody"); }

  public int subtractCounts() {
    int open = store.select(new Example().and("state =", 1));
    int closed = store.select(new Example().and("state =", 2));
    return open - closed;
  }

  public int repeatQuery() {
    return store.count(new Filter("ada", true)) + store.count(new Filter("ada", true));
  }

  public boolean isRejected(String name) { return store.isBlocked(name) && store.isBanned(name); }
}
