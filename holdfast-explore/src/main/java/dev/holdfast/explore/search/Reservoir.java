package dev.holdfast.explore.search;

import dev.holdfast.explore.values.Dice;

/** A few entries, of which the newer slowly replace the older. */
final class Reservoir {
  private final Entry[] entries;
  private int size;

  Reservoir(int capacity) {
    entries = new Entry[capacity];
  }

  boolean isEmpty() {
    return size == 0;
  }

  void offer(Entry entry, Dice dice) {
    if (size < entries.length) {
      entries[size++] = entry;
      return;
    }
    int place = dice.below(size);
    if (entry.cost <= entries[place].cost
        || (entry.cost <= 2 * entries[place].cost + 32 && dice.oneIn(3))) {
      entries[place] = entry;
    }
  }

  Entry pick(Dice dice) {
    return entries[dice.below(size)];
  }
}
