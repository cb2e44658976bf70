package depot;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;

/** Filled by reflection, so that its tests need a state file. */
public class Ledger {
  public enum Grade {
    FRESH,
    DRY
  }

  static class Entry {
    String sku;
    BigDecimal price;
    LocalDate due;
    Grade grade;
    Entry previous;
  }

  static long surcharge;

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final TreeSet<String> tags = new TreeSet<>();
  private final List<String> queue = new ArrayList<>();
  private ListIterator<String> cursor;
  private int[] counts;
  private byte[] signature;
  private BitSet flags;
  private UUID batch;
  private Optional<Double> discount;
  private Carrier carrier;

  private Ledger() {}

  public String summarize() {
    BigDecimal total = BigDecimal.valueOf(surcharge);
    int dayCount = 0;
    for (Entry entry : entries.values()) {
      total = total.add(entry.price);
      dayCount += entry.due.getDayOfMonth() + entry.grade.ordinal() + entry.sku.length();
      dayCount += entry.previous == null ? 0 : 1;
    }
    return total + " " + dayCount + " " + tags + " " + cursor.next() + " " + counts[99] + " "
        + signature[2] + " " + flags + " " + batch + " " + discount + " " + carrier.quote("DE");
  }
}
