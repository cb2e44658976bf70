package dev.holdfast.runtime.state;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The kinds of JDK object whose contents can be listed and replaced through their public API. */
@SuppressWarnings("unchecked") // What is written was read from a holder of the same kind.
enum Holder {
  OBJECT_ARRAY(Object[].class) {
    @Override
    Object read(Object holder) {
      return ((Object[]) holder).clone();
    }

    @Override
    void write(Object holder, Object contents) {
      System.arraycopy(contents, 0, holder, 0, Array.getLength(contents));
    }
  },
  PRIMITIVE_ARRAY(void.class) {
    @Override
    Object read(Object holder) {
      Object copy =
          Array.newInstance(holder.getClass().getComponentType(), Array.getLength(holder));
      write(copy, holder);
      return copy;
    }

    @Override
    void write(Object holder, Object contents) {
      OBJECT_ARRAY.write(holder, contents);
    }
  },
  MAP(Map.class) {
    @Override
    Object read(Object holder) {
      List<@Nullable Object> pairs = new ArrayList<>();
      ((Map<?, ?>) holder).forEach((key, value) -> Collections.addAll(pairs, key, value));
      return pairs.toArray();
    }

    @Override
    void write(Object holder, Object contents) {
      Map<Object, Object> map = (Map<Object, Object>) holder;
      Object[] pairs = (Object[]) contents;
      map.clear();
      for (int i = 0; i < pairs.length; i += 2) {
        map.put(pairs[i], pairs[i + 1]);
      }
    }
  },
  COLLECTION(Collection.class) {
    @Override
    Object read(Object holder) {
      return ((Collection<?>) holder).toArray();
    }

    @Override
    void write(Object holder, Object contents) {
      Collection<Object> collection = (Collection<Object>) holder;
      List<Object> elements = Arrays.asList((Object[]) contents);
      if (collection instanceof List && collection.size() == elements.size()) {
        Collections.copy((List<Object>) collection, elements); // The list may have a fixed size.
      } else {
        collection.clear();
        collection.addAll(elements);
      }
    }
  },
  THREAD_LOCAL(ThreadLocal.class) {
    @Override
    Object read(Object holder) {
      return new @Nullable Object[] {((ThreadLocal<?>) holder).get()};
    }

    @Override
    void write(Object holder, Object contents) {
      Object value = ((Object[]) contents)[0];
      if (value == null) {
        ((ThreadLocal<?>) holder).remove();
      } else {
        ((ThreadLocal<Object>) holder).set(value);
      }
    }
  },
  REFERENCE(AtomicReference.class) {
    @Override
    Object read(Object holder) {
      return new @Nullable Object[] {((AtomicReference<?>) holder).get()};
    }

    @Override
    void write(Object holder, Object contents) {
      ((AtomicReference<Object>) holder).set(((Object[]) contents)[0]);
    }
  },
  INTEGER(AtomicInteger.class) {
    @Override
    Object read(Object holder) {
      return ((AtomicInteger) holder).get();
    }

    @Override
    void write(Object holder, Object contents) {
      ((AtomicInteger) holder).set((Integer) contents);
    }
  },
  LONG(AtomicLong.class) {
    @Override
    Object read(Object holder) {
      return ((AtomicLong) holder).get();
    }

    @Override
    void write(Object holder, Object contents) {
      ((AtomicLong) holder).set((Long) contents);
    }
  },
  BOOLEAN(AtomicBoolean.class) {
    @Override
    Object read(Object holder) {
      return ((AtomicBoolean) holder).get();
    }

    @Override
    void write(Object holder, Object contents) {
      ((AtomicBoolean) holder).set((Boolean) contents);
    }
  },
  ADDER(LongAdder.class) {
    @Override
    Object read(Object holder) {
      return ((LongAdder) holder).sum();
    }

    @Override
    void write(Object holder, Object contents) {
      ((LongAdder) holder).reset();
      ((LongAdder) holder).add((Long) contents);
    }
  },
  STRING_BUILDER(StringBuilder.class) {
    @Override
    Object read(Object holder) {
      return holder.toString();
    }

    @Override
    void write(Object holder, Object contents) {
      ((StringBuilder) holder).replace(0, Integer.MAX_VALUE, (String) contents);
    }
  },
  STRING_BUFFER(StringBuffer.class) {
    @Override
    Object read(Object holder) {
      return holder.toString();
    }

    @Override
    void write(Object holder, Object contents) {
      ((StringBuffer) holder).replace(0, Integer.MAX_VALUE, (String) contents);
    }
  },
  BITS(BitSet.class) {
    @Override
    Object read(Object holder) {
      return ((BitSet) holder).toLongArray();
    }

    @Override
    void write(Object holder, Object contents) {
      ((BitSet) holder).clear();
      ((BitSet) holder).or(BitSet.valueOf((long[]) contents));
    }
  },
  DATE(Date.class) {
    @Override
    @SuppressWarnings("JavaUtilDate")
    Object read(Object holder) {
      return ((Date) holder).getTime();
    }

    @Override
    @SuppressWarnings("JavaUtilDate")
    void write(Object holder, Object contents) {
      ((Date) holder).setTime((Long) contents);
    }
  },
  CALENDAR(Calendar.class) {
    @Override
    Object read(Object holder) {
      return ((Calendar) holder).getTimeInMillis();
    }

    @Override
    void write(Object holder, Object contents) {
      ((Calendar) holder).setTimeInMillis((Long) contents);
    }
  },
  RANDOM(Random.class) {
    @Override
    Object read(Object holder) {
      return Seeds.of((Random) holder);
    }

    @Override
    void write(Object holder, Object contents) {
      ((Random) holder).setSeed((Long) contents);
    }
  };

  private static final Holder[] ALL = values();

  private final Class<?> type;

  Holder(Class<?> type) {
    this.type = type;
  }

  /** A copy of the contents: an {@code Object[]} of the objects held, or else plain data. */
  abstract Object read(Object holder);

  abstract void write(Object holder, Object contents);

  /** Writes only if something differs, so that what cannot change is left alone. */
  void update(Object holder, Object contents) {
    if (!isSame(read(holder), contents)) {
      write(holder, contents);
    }
  }

  private static boolean isSame(Object these, Object those) {
    if (!(these instanceof Object[])) {
      return Objects.deepEquals(these, those);
    }
    Object[] a = (Object[]) these;
    Object[] b = (Object[]) those;
    boolean same = a.length == b.length;
    for (int i = 0; same && i < a.length; i++) {
      same = a[i] == b[i] || (a[i] != null && Types.isLiteral(a[i]) && a[i].equals(b[i]));
    }
    return same;
  }

  /**
   * Null for other objects, and for a collection that keeps its elements in the program's fields.
   */
  static @Nullable Holder of(Object live) {
    if (live.getClass().isArray()) {
      return live instanceof Object[] ? OBJECT_ARRAY : PRIMITIVE_ARRAY;
    }
    Class<?> jdk = Types.jdkPart(live.getClass());
    if (Modifier.isAbstract(jdk.getModifiers())
        || (live instanceof Random && live.getClass() != Random.class)) {
      return null;
    }
    for (Holder holder : ALL) {
      if (holder.type.isAssignableFrom(jdk)) {
        return holder;
      }
    }
    return null;
  }
}
