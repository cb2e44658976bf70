package meter;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

public class Meter {
  private final List<int[]> rows = new ArrayList<>();

  public Meter(int rowCount) {
    for (int index = 0; index < rowCount; index++) {
      rows.add(new int[] {index});
    }
  }

  public int getRowCount() {
    return rows.size();
  }

  public int scale(int value) {
    return value > 0 ? value * 10 : 0;
  }

  public static boolean awaitReading(long timeoutMillis) throws InterruptedException {
    return new Semaphore(0).tryAcquire(timeoutMillis, TimeUnit.MILLISECONDS);
  }
}
