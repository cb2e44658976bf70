package old;

import java.util.function.IntSupplier;

/** Only a file can hold it: its objects form a cycle that no call of a test can make. */
public class Ring {
  private Ring next;
  private IntSupplier rate;
  private int amount;

  private Ring() {}

  public int total() {
    return next.next == this ? next.amount * rate.getAsInt() : 0;
  }
}
