package app;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.nio.channels.Selector;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;
import meter.Meter;

public class Main {
  public static void main(String[] arguments) throws Exception {
    long timeout = Config.readTimeoutMillis();
    // Copying these rows uses up the agent's budget, so only a replay can reach the later calls.
    Meter meter = new Meter(3000);
    meter.getRowCount();

    new LinkedBlockingQueue<String>().poll(timeout, MILLISECONDS);
    Object monitor = new Object();
    synchronized (monitor) {
      monitor.wait(timeout);
    }
    LockSupport.parkNanos(MILLISECONDS.toNanos(timeout));
    LockSupport.parkUntil(System.currentTimeMillis() + timeout);
    new CountDownLatch(1).await(timeout, MILLISECONDS);
    try (Selector selector = Selector.open()) {
      selector.select(timeout);
    }
    Thread parked = new Thread(() -> new Semaphore(0).acquireUninterruptibly());
    parked.setDaemon(true);
    parked.start();
    parked.join(timeout);

    ScheduledExecutorService executor = Executors.newScheduledThreadPool(1);
    int scheduled = executor.schedule(() -> 3, timeout, MILLISECONDS).get();
    Future<Integer> slept =
        executor.submit(
            () -> {
              Thread.sleep(timeout);
              MILLISECONDS.sleep(timeout);
              return 4;
            });
    // This timeout must not expire before the other thread's.
    int sum = scheduled + slept.get(2 * timeout + 20_000, MILLISECONDS);
    executor.shutdown();

    CountDownLatch fired = new CountDownLatch(1);
    new Timer(true)
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                fired.countDown();
              }
            },
            timeout);
    while (fired.getCount() > 0) {
      Thread.sleep(50);
    }
    Meter.awaitReading(timeout);
    meter.scale(sum);
    meter.scale(-sum);
  }
}
