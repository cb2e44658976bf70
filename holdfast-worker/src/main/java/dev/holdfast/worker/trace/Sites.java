package dev.holdfast.worker.trace;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** Numbers the methods, fields and slots that probes name, once for the whole worker. */
public final class Sites {
  private static final Table<MethodSite> METHODS = new Table<>();
  private static final Table<FieldSite> FIELDS = new Table<>();
  private static final Table<Slot> SLOTS = new Table<>();
  private static final Table<Map<Integer, Integer>> SWITCHES = new Table<>();

  private Sites() {}

  public static MethodSite method(int id) {
    return METHODS.get(id);
  }

  static MethodSite method(
      String owner, String name, String descriptor, int access, boolean included) {
    return method(
        METHODS.number(
            owner + '#' + name + descriptor,
            id -> new MethodSite(id, owner, name, descriptor, access, included)));
  }

  static FieldSite field(int id) {
    return FIELDS.get(id);
  }

  /** The number by which hooks know the field. */
  public static int numberOf(Field field) {
    return field(field.getDeclaringClass().getName().replace('.', '/'), field.getName());
  }

  static int field(String owner, String name) {
    return FIELDS.number(owner + '#' + name, id -> new FieldSite(owner.replace('/', '.'), name));
  }

  public static Slot slot(int id) {
    return SLOTS.get(id);
  }

  public static long[] stableIds(BitSet slots) {
    return slots.stream().mapToLong(number -> slot(number).stableId).toArray();
  }

  /** How many slots the classes loaded so far have. */
  public static int slotCount() {
    return SLOTS.size();
  }

  /** Numbers adjacent slots, starting at the given place in the method; returns the first. */
  static int slots(MethodSite method, int place, int rank, int line, Slot.Kind... kinds) {
    synchronized (SLOTS) {
      int last = 0;
      for (int i = 0; i < kinds.length; i++) {
        Slot slot = new Slot(kinds[i], method, place + i, rank + i, line);
        last = SLOTS.number(method.id + "@" + (place + i), id -> slot);
      }
      return last - kinds.length + 1;
    }
  }

  static Map<Integer, Integer> slotsByKey(int id) {
    return SWITCHES.get(id);
  }

  static int switchTable(int defaultSlot, Map<Integer, Integer> slotsByKey) {
    return SWITCHES.number(String.valueOf(defaultSlot), id -> slotsByKey);
  }

  /** Grows under a lock and is read without one: probes are the hot path. */
  private static final class Table<T> {
    private final Map<String, Integer> numbers = new HashMap<>();
    private volatile Object[] entries = new Object[1024];

    synchronized int number(String key, IntFunction<T> create) {
      Integer known = numbers.get(key);
      if (known != null) {
        return known;
      }
      int id = numbers.size();
      Object[] grown = id < entries.length ? entries : Arrays.copyOf(entries, id * 2);
      grown[id] = create.apply(id);
      entries = grown;
      numbers.put(key, id);
      return id;
    }

    synchronized int size() {
      return numbers.size();
    }

    @SuppressWarnings("unchecked")
    T get(int id) {
      return (T) entries[id];
    }
  }
}
