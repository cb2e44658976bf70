package app;

import depot.Carrier;
import depot.Freight;
import depot.Ledger;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

@SuppressWarnings("unchecked")
public class Main {
  public static void main(String[] arguments) throws Exception {
    Ledger ledger = (Ledger) createInstance("depot.Ledger");
    Object previous = null;
    for (int index = 1; index <= 12; index++) {
      Object entry = createInstance("depot.Ledger$Entry");
      findField(entry, "sku").set(entry, "THÉ-" + index);
      findField(entry, "price").set(entry, BigDecimal.valueOf(125L * index, 2));
      findField(entry, "due").set(entry, LocalDate.of(2024, 2, 17 + index));
      findField(entry, "grade").set(entry, Ledger.Grade.values()[index % 2]);
      findField(entry, "previous").set(entry, previous);
      ((Map<String, Object>) findField(ledger, "entries").get(ledger)).put("e" + index, entry);
      previous = entry;
    }
    ((Set<String>) findField(ledger, "tags").get(ledger)).addAll(Arrays.asList("b\"", "a\n"));
    List<String> queue = (List<String>) findField(ledger, "queue").get(ledger);
    queue.addAll(Arrays.asList("first", "second"));
    int[] counts = new int[100];
    counts[99] = 7;
    findField(ledger, "cursor").set(ledger, queue.listIterator(1));
    findField(ledger, "counts").set(ledger, counts);
    findField(ledger, "signature").set(ledger, new byte[] {-1, 0, -128, 5});
    findField(ledger, "flags").set(ledger, BitSet.valueOf(new long[] {10}));
    findField(ledger, "batch").set(ledger, new UUID(1, 2));
    findField(ledger, "discount").set(ledger, Optional.of(0.25));
    findField(ledger, "carrier").set(ledger, (Carrier) country -> 490);
    findField(ledger, "surcharge").set(null, 3L);
    Thread thread = new Thread(() -> System.out.println(ledger.summarize()));
    thread.start();
    thread.join();
    System.out.println(Freight.computeFee(12));
    Freight.countParcels("parcels.txt");
  }

  private static Object createInstance(String className) throws Exception {
    Constructor<?> constructor = Class.forName(className).getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  private static Field findField(Object owner, String name) throws Exception {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
