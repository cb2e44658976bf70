package app;

import rates.Rates;

public class Main {
  public static void main(String[] arguments) throws Exception {
    // Copying this argument uses up the budget that the agent has while it expects a replay.
    Rates.countRows(new int[4000][1]);
    Rates.getZone("b");
    Rates.getPoints(1);
    Rates.getPoints(3);
    Rates.applyVat(100);
    Thread worker = new Thread(Main::runWorker);
    worker.start();
    worker.join();
    // As with kill -9, no shutdown hook runs.
    Runtime.getRuntime().halt(0);
  }

  private static void runWorker() {
    Rates.roundDown(17);
    Rates.isLarge(new int[100_000]);
    Rates.describeThread(Thread.currentThread());
  }
}
