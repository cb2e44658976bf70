package dev.holdfast.runtime.state;

import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.Vector;
import org.jspecify.annotations.Nullable;

/** Lists what the JDK's collections hold, taking none of the locks that a program can hold. */
final class Contents {
  private Contents() {}

  /** The caller knows that the JDK's iterator for this class stays inside the JDK. */
  static @Nullable Object[] elements(Collection<?> live, int room) {
    if (live instanceof Vector) {
      int count = Internals.integer(live, "elementCount");
      checkRoom(count, room);
      return Arrays.copyOf((Object[]) Internals.get(live, "elementData"), count, Object[].class);
    } else if (Types.isJdk(live.getClass())) {
      return drain(live.iterator(), room);
    } else if (live instanceof ArrayDeque) {
      return ring((ArrayDeque<?>) live, room);
    }
    // LinkedList's iterator() calls listIterator(), which a subclass may override.
    Object iterator = live instanceof LinkedList ? fromStart(live) : JdkPart.read(live, "iterator");
    return drain((Iterator<?>) Objects.requireNonNull(iterator), room);
  }

  /** Copies of the entries. Iterating does not reorder a map in access order, as get would. */
  static Map.Entry<?, ?>[] entries(Map<?, ?> live, int room) {
    Object view = Types.isJdk(live.getClass()) ? live.entrySet() : JdkPart.read(live, "entrySet");
    List<Map.Entry<?, ?>> entries = new ArrayList<>();
    for (Object entry : (Set<?>) Objects.requireNonNull(view)) {
      checkRoom(entries.size(), room / 2);
      entries.add(new AbstractMap.SimpleImmutableEntry<>((Map.Entry<?, ?>) entry));
    }
    return entries.toArray(new Map.Entry<?, ?>[0]);
  }

  /** The comparator of a sorted collection or map. */
  static @Nullable Object comparator(Object live) {
    return live instanceof SortedMap && Types.isJdk(live.getClass())
        ? ((SortedMap<?, ?>) live).comparator()
        : JdkPart.read(live, "comparator");
  }

  /** Iterating over a range of a sorted map compares keys, so only the JDK's order will do. */
  static void checkSafeToIterate(Object sortedMap) {
    if (!Internals.has(sortedMap, "lo")) {
      return;
    }
    Object low = Internals.find(sortedMap, "lo");
    Object high = Internals.find(sortedMap, "hi");
    if (!Types.isJdk(Internals.get(sortedMap, "m").getClass())
        || comparator(Internals.get(sortedMap, "m")) != null
        || !isPlain(low)
        || !isPlain(high)) {
      throw new Unreadable("it is a range of a sorted collection with the program's own order");
    }
  }

  /** Whether the JDK alone hashes and compares this. */
  static boolean isPlain(@Nullable Object element) {
    return element == null || Types.isLiteral(element) || element instanceof Enum;
  }

  static boolean arePlain(@Nullable Object[] elements) {
    for (Object element : elements) {
      if (!isPlain(element)) {
        return false;
      }
    }
    return true;
  }

  static void checkRoom(long size, int room) {
    if (size > room) {
      throw new Unreadable(Unreadable.TOO_BIG);
    }
  }

  private static @Nullable Object[] drain(Iterator<?> iterator, int room) {
    List<@Nullable Object> elements = new ArrayList<>();
    while (iterator.hasNext()) {
      checkRoom(elements.size(), room);
      elements.add(iterator.next());
    }
    return elements.toArray();
  }

  /** ArrayDeque's iterator calls size(), which a subclass may override. */
  private static @Nullable Object[] ring(ArrayDeque<?> live, int room) {
    Object[] slots = (Object[]) Internals.get(live, "elements");
    int head = Internals.integer(live, "head");
    int size = Math.floorMod(Internals.integer(live, "tail") - head, slots.length);
    checkRoom(size, room);
    Object[] elements = new Object[size];
    for (int i = 0; i < size; i++) {
      elements[i] = slots[(head + i) % slots.length];
    }
    return elements;
  }

  private static @Nullable Object fromStart(Object linkedList) {
    try {
      return JdkPart.call(linkedList, "listIterator", new Class<?>[] {int.class}, 0);
    } catch (ReflectiveOperationException e) {
      throw new Unreadable("the list that it extends cannot be read");
    }
  }
}
