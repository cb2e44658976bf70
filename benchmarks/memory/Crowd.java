package crowd;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Has 64 threads call into large, ever-changing objects, and prints the most heap that was live. */
public final class Crowd {
  private static final int THREADS = 64;
  private static final int ENTRIES = 2_000;

  private Crowd() {}

  public static void main(String[] args) throws InterruptedException {
    for (int seed = 0; seed < THREADS; seed++) {
      Random random = new Random(seed);
      Thread thread = new Thread(() -> work(random));
      thread.setDaemon(true);
      thread.start();
    }
    long most = 0;
    for (int second = 0; second < Integer.parseInt(args[0]); second++) {
      Thread.sleep(1_000);
      System.gc();
      most = Math.max(most, liveBytes());
    }
    System.out.println((most >> 20) + " MB");
  }

  private static long liveBytes() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  private static void work(Random random) {
    Ledger ledger = new Ledger();
    while (true) {
      ledger.book("account " + random.nextInt(), random.nextInt(2_000) - 1_000);
      ledger.balance(random.nextInt(10));
    }
  }

  /** The class to record. */
  public static final class Ledger {
    private record Entry(String account, int cents) {}

    private final List<Entry> entries = new ArrayList<>();

    public void book(String account, int cents) {
      if (entries.size() == ENTRIES) {
        entries.remove(0);
      }
      entries.add(new Entry(account, cents));
    }

    public long balance(int lastDigit) {
      return entries.stream()
          .filter(entry -> entry.account().endsWith(Integer.toString(lastDigit)))
          .mapToLong(Entry::cents)
          .sum();
    }
  }
}
