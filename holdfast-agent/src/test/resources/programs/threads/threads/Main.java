package threads;

import java.util.concurrent.Exchanger;

public class Main {
  static final Exchanger<Object> MEETING = new Exchanger<>();

  public static void main(String[] args) throws Exception {
    Counter shared = new Counter();
    Thread other =
        new Thread(
            () -> {
              meet();
              shared.add(5);
              meet();
              System.out.println(new Counter().twice(21));
            });
    other.start();
    int disturbed = shared.readSlowly();
    int undisturbed = new Counter().thrice(3);
    other.join();
    System.out.println(disturbed + " " + undisturbed);
  }

  static void meet() {
    try {
      MEETING.exchange(null);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}

class Counter {
  private volatile int count;

  void add(int more) {
    count += more;
  }

  int readSlowly() {
    Main.meet();
    Main.meet();
    return count;
  }

  int twice(int value) {
    Main.meet();
    return count = 2 * value;
  }

  int thrice(int value) {
    Main.meet();
    return count = 3 * value;
  }
}
