package dev.holdfast.runtime.state.java8;

import java.awt.geom.Rectangle2D;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Date;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A program's classes, whose every method notes that it ran. */
@SuppressWarnings({
  "serial",
  "JdkObsolete",
  "UnsynchronizedOverridesSynchronized",
  "PatternMatchingInstanceof"
})
final class Program {
  static int calls;

  private Program() {}

  static <T> T noted(T result) {
    calls++;
    return result;
  }

  static class Base {
    private int id;

    int baseId() {
      return noted(id);
    }
  }

  /** Its hash depends on a list, and a field of its own hides one of its superclass. */
  static final class Item extends Base implements Comparable<Item> {
    final int id;
    final List<String> tags = new ArrayList<>();
    Object link;

    Item(int id) {
      this.id = id;
      ((Base) this).id = -id;
      tags.add("t" + id);
    }

    @Override
    public int hashCode() {
      return noted(tags.hashCode() + id);
    }

    @Override
    public boolean equals(Object other) {
      return noted(other instanceof Item && ((Item) other).id == id);
    }

    @Override
    public int compareTo(Item other) {
      return noted(Integer.compare(id, other.id));
    }

    @Override
    public String toString() {
      return noted("item " + id + baseId());
    }
  }

  static final class Backwards implements Comparator<Item> {
    @Override
    public int compare(Item a, Item b) {
      return noted(b.id - a.id);
    }
  }

  static final class OwnList extends AbstractList<Object> {
    private final Object[] elements;

    OwnList(Object... elements) {
      this.elements = elements;
    }

    @Override
    public Object get(int index) {
      return noted(elements[index]);
    }

    @Override
    public int size() {
      return noted(elements.length);
    }
  }

  static final class CountingList extends ArrayList<Object> {
    int added;

    @Override
    public boolean add(Object element) {
      added++;
      return noted(super.add(element));
    }

    @Override
    public Iterator<Object> iterator() {
      return noted(super.iterator());
    }

    @Override
    public int size() {
      return noted(super.size());
    }
  }

  static final class Ring extends ArrayDeque<Object> {
    @Override
    public int size() {
      return noted(super.size());
    }
  }

  static final class Lru extends LinkedHashMap<Object, Object> {
    private final int most;

    Lru(int most) {
      super(16, 0.75f, true);
      this.most = most;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) {
      return noted(size() > most);
    }

    @Override
    public Set<Map.Entry<Object, Object>> entrySet() {
      return noted(super.entrySet());
    }
  }

  static final class Failure extends IllegalStateException {
    final int code;

    Failure(int code) {
      super("failed");
      this.code = code;
    }

    @Override
    public String getMessage() {
      return noted(super.getMessage() + code);
    }
  }

  static final class Shifted extends FilterInputStream {
    Shifted(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      return noted(super.read() + 1);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      throw new UnsupportedOperationException();
    }
  }

  static final class Lazy extends ThreadLocal<String> {
    @Override
    protected String initialValue() {
      return noted("initial");
    }
  }

  static final class Box extends Rectangle2D.Float {
    Box(float side) {
      super(1, 2, side, side);
    }

    @Override
    public double getWidth() {
      return noted(super.getWidth());
    }
  }

  @SuppressWarnings("JavaUtilDate")
  static final class Stamp extends Date {
    final boolean hasTime = true;

    Stamp(long time) {
      super(time);
    }

    @Override
    public long getTime() {
      return noted(super.getTime() + 1);
    }
  }

  static List<Sample<?>> samples() {
    return Arrays.asList(
        new Sample<>(() -> new Failure(3), Failure::getMessage),
        new Sample<>(() -> new Shifted(new ByteArrayInputStream(new byte[] {4})), Shifted::read),
        new Sample<>(() -> new Box(3), Box::getFrame),
        new Sample<>(() -> new Stamp(86_400), Stamp::getTime),
        new Sample<>(Lazy::new, Lazy::get));
  }
}
