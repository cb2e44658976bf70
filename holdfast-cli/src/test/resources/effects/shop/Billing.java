package shop;

import java.time.LocalDate;
import java.util.Date;

public final class Billing {
  public static LocalDate dueDate() {
    return LocalDate.now().plusDays(30);
  }

  public static long stamp() {
    return new Date().getTime() / 1000;
  }

  public static boolean waitForBank() throws InterruptedException {
    long start = System.nanoTime();
    Thread.sleep(20);
    return System.nanoTime() - start > 10_000_000;
  }
}
