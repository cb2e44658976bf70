package dev.holdfast.agent.capture;

import java.util.Arrays;

/** A list of ints, without boxing. */
final class IntList {
  private int[] values = new int[16];
  private int size;

  void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
  }

  int get(int index) {
    return values[index];
  }

  int size() {
    return size;
  }

  int lastIndexOf(int value) {
    int index = size - 1;
    while (index >= 0 && values[index] != value) {
      index--;
    }
    return index;
  }

  void truncate(int newSize) {
    size = newSize;
  }
}
