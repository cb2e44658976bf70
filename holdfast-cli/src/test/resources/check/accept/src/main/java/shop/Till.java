package shop;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** The tests were written for other values than these. */
public class Till {
  public long cents() { return 275; }
  public char grade() { return 'B'; }
  public double rate() { return 0.75; }
  public boolean isOpen() { return false; }
  public String owner() { return "Zo\u00eb \"Z\" \\u0041"; }
  public String note() { return null; }
  public String receipt() { return "tea\n  rye \n"; }
  public int[] coins() { return new int[] {1, 5, 10, 20}; }
  public List<String> goods() { return Arrays.asList("tea", "oat"); }
  public DayOfWeek closedOn() { return DayOfWeek.MONDAY; }
  public BigDecimal change() { return new BigDecimal("1.50"); }
  public void refund() { throw new IllegalStateException("closed"); }
  public void print(BiConsumer<String, Integer> printer) {
    printer.accept("tea", 275);
    printer.accept("tea", 275);
  }
}
