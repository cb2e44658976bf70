package dev.holdfast.runtime.state.java8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A seeded graph of the program's and the JDK's objects, with sharing and cycles. */
@SuppressWarnings({"JdkObsolete", "PatternMatchingInstanceof", "StatementSwitchToExpressionSwitch"})
final class RandomGraph {
  private static final Object[] LITERALS = {
    null,
    "",
    "\ud800\"\\\r\n\0é",
    Double.NaN,
    -0.0,
    -0.0f,
    Float.NEGATIVE_INFINITY,
    Long.MIN_VALUE,
    (byte) -1,
    (short) 2,
    '\'',
    true,
    7,
    TimeUnit.DAYS,
    String.class
  };

  private final Random random;
  private final List<Object> objects = new ArrayList<>();
  private final List<Program.Item> items = new ArrayList<>();
  private final List<Runnable> links = new ArrayList<>();

  private RandomGraph(long seed) {
    random = new Random(seed);
  }

  static Sample<Object[]> sample(long seed) {
    return new Sample<>(() -> new RandomGraph(seed).make(), RandomGraph::describe);
  }

  private Object[] make() {
    objects.add(newItem());
    for (int i = random.nextInt(25); i > 0; i--) {
      objects.add(random.nextBoolean() ? newFixed() : newGrowing());
    }
    links.forEach(Runnable::run);
    Collections.shuffle(objects, random);
    return objects.toArray();
  }

  private Object newItem() {
    Program.Item item = new Program.Item(items.size());
    items.add(item);
    links.add(() -> item.link = any());
    return item;
  }

  /** What gets its contents when it is made. */
  private Object newFixed() {
    switch (random.nextInt(8)) {
      case 0:
        return Optional.ofNullable(any());
      case 1:
        return Collections.unmodifiableList(new Program.OwnList(any(), any()));
      case 2:
        return Arrays.asList(any(), any());
      case 3:
        return Collections.singletonMap(item(), any());
      case 4:
        byte[] bytes = new byte[random.nextInt(40)];
        random.nextBytes(bytes);
        return bytes;
      default:
        return newItem();
    }
  }

  /** What is filled once everything exists, which closes cycles. */
  private Object newGrowing() {
    switch (random.nextInt(11)) {
      case 0:
        Object[] array = new Object[random.nextInt(6)];
        links.add(() -> Arrays.setAll(array, i -> any()));
        return array;
      case 1:
        return withAny(new ArrayList<>());
      case 2:
        return withAny(new Program.CountingList());
      case 3:
        return withAny(new LinkedList<>());
      case 4:
        return withItems(new LinkedHashSet<>());
      case 5:
        return withItems(new TreeSet<>(new Program.Backwards()));
      case 6:
        return withItems(new Program.Ring());
      case 7:
        return withEntries(new Program.Lru(2));
      case 8:
        return withEntries(new TreeMap<>());
      case 9:
        return Collections.synchronizedMap(withEntries(new HashMap<>()));
      default:
        return Collections.unmodifiableList(withAny(new Vector<>()));
    }
  }

  private List<Object> withAny(List<Object> list) {
    repeat(() -> list.add(any()));
    return list;
  }

  private Object withItems(Collection<? super Program.Item> collection) {
    repeat(() -> collection.add(item()));
    return collection;
  }

  private Map<Object, Object> withEntries(Map<Object, Object> map) {
    repeat(() -> map.put(item(), any()));
    return map;
  }

  private void repeat(Runnable link) {
    links.addAll(Collections.nCopies(random.nextInt(5), link));
  }

  private Program.Item item() {
    return items.get(random.nextInt(items.size()));
  }

  private Object any() {
    return random.nextInt(3) == 0
        ? LITERALS[random.nextInt(LITERALS.length)]
        : objects.get(random.nextInt(objects.size()));
  }

  private static String describe(Object root) {
    StringBuilder text = new StringBuilder();
    describe(root, new IdentityHashMap<>(), text);
    return text.toString();
  }

  private static void describe(
      Object object, IdentityHashMap<Object, Integer> ids, StringBuilder out) {
    if (Stream.of(LITERALS).anyMatch(literal -> Objects.equals(literal, object))
        || object instanceof Boolean) {
      out.append(object == null ? "null" : object.getClass().getSimpleName() + object).append(' ');
    } else if (ids.containsKey(object)) {
      out.append('#').append(ids.get(object)).append(' ');
    } else {
      ids.put(object, ids.size());
      out.append(object.getClass().getSimpleName()).append('(');
      parts(object, out).forEach(part -> describe(part, ids, out));
      out.append(')');
    }
  }

  private static List<Object> parts(Object object, StringBuilder out) {
    List<Object> parts = new ArrayList<>();
    if (object instanceof Program.Item) {
      out.append(object);
      parts.add(((Program.Item) object).link);
    } else if (object instanceof Optional) {
      ((Optional<?>) object).ifPresent(parts::add);
    } else if (object instanceof Object[]) {
      Collections.addAll(parts, (Object[]) object);
    } else if (object instanceof byte[]) {
      out.append(Arrays.toString((byte[]) object));
    } else if (object instanceof Map) {
      Map<?, ?> map = (Map<?, ?>) object;
      map.forEach((key, value) -> Collections.addAll(parts, key, value, map.containsKey(key)));
    } else {
      for (Object element : (Collection<?>) object) {
        Collections.addAll(
            parts, element, object instanceof Set && ((Set<?>) object).contains(element));
      }
      out.append(
          object instanceof Program.CountingList ? ((Program.CountingList) object).added : 0);
    }
    return parts;
  }
}
