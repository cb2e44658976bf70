package old;

import java.util.Date;

public class Stamp extends Date {
  public Stamp() {
    super(0);
  }

  public long seconds() {
    return getTime() / 1_000;
  }

  public Stamp nextDay() {
    Stamp next = new Stamp();
    next.setTime(getTime() + 86_400_000);
    return next;
  }
}
