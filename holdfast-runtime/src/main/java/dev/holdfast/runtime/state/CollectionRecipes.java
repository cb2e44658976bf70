package dev.holdfast.runtime.state;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.WeakHashMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The rows for lists, sets and queues. A view, such as a sublist or a key set, becomes a copy. */
final class CollectionRecipes {
  /** From this size, HashSet's copy constructor picks a larger table than adding would. */
  private static final int SMALL_SET = 12;

  private CollectionRecipes() {}

  static @Nullable Recipe of(Collection<?> live, Class<?> type, int room) {
    switch (type.getName()) {
      case "java.util.ArrayList":
      case "java.util.LinkedList":
      case "java.util.Vector":
      case "java.util.ArrayDeque":
      case "java.util.concurrent.CopyOnWriteArrayList":
      case "java.util.concurrent.ConcurrentLinkedQueue":
      case "java.util.concurrent.ConcurrentLinkedDeque":
      case "java.util.concurrent.LinkedTransferQueue":
        return sequence(live, type, Contents.elements(live, room));
      case "java.util.Stack":
        return addAll(Recipe.construct(type), "push", Contents.elements(live, room));
      case "java.util.LinkedHashSet":
      case "java.util.concurrent.CopyOnWriteArraySet":
        return set(live, type, Contents.elements(live, room));
      case "java.util.HashSet":
        return hashSet(live, Contents.elements(live, room));
      case "java.util.TreeSet":
      case "java.util.concurrent.ConcurrentSkipListSet":
        Contents.checkSafeToIterate(Internals.get(live, "m"));
        return sorted(live, type, room);
      case "java.util.PriorityQueue":
        return sorted(live, type, room);
      default:
        return type == live.getClass() ? ofExactType(live, type, room) : null;
    }
  }

  private static @Nullable Recipe ofExactType(Collection<?> live, Class<?> type, int room) {
    switch (type.getName()) {
      case "java.util.Arrays$ArrayList":
        return Recipe.factory(
            Arrays.class, "asList", Object[].class, Contents.elements(live, room));
      case "java.util.Collections$EmptyList":
        return Recipe.factory(Collections.class, "emptyList");
      case "java.util.Collections$EmptySet":
        return Recipe.factory(Collections.class, "emptySet");
      case "java.util.Collections$SingletonList":
        return Recipe.factory(Collections.class, "singletonList", Object.class, first(live));
      case "java.util.Collections$SingletonSet":
        return Recipe.factory(Collections.class, "singleton", Object.class, first(live));
      case "java.util.Collections$CopiesList":
        Object copied = live.isEmpty() ? null : first(live);
        return Recipe.factory(
            Collections.class, "nCopies", int.class, live.size(), Object.class, copied);
      case "java.util.Collections$SetFromMap":
        return setFromMap(live, room);
      case "java.util.RegularEnumSet":
      case "java.util.JumboEnumSet":
        return enumSet(live, Contents.elements(live, room));
      case "java.util.concurrent.ConcurrentHashMap$KeySetView":
        Recipe keySet = Recipe.factory(Set.class, ConcurrentHashMap.class, "newKeySet");
        return addAll(keySet, "add", Contents.elements(live, room));
      case "java.util.concurrent.LinkedBlockingQueue":
      case "java.util.concurrent.LinkedBlockingDeque":
      case "java.util.concurrent.ArrayBlockingQueue":
        return bounded((BlockingQueue<?>) live, type, Contents.elements(live, room));
      case "java.util.concurrent.PriorityBlockingQueue":
        Recipe queue =
            Recipe.construct(type, int.class, 11, Comparator.class, Contents.comparator(live));
        return addAll(queue, "add", Contents.elements(live, room));
      default:
        return type.getName().startsWith("java.util.ImmutableCollections$")
            ? immutable(live, Contents.elements(live, room))
            : viewOrWrapper(live, type, room);
    }
  }

  private static @Nullable Recipe viewOrWrapper(Collection<?> live, Class<?> type, int room) {
    switch (type.getName()) {
      case "java.util.ArrayList$SubList":
      case "java.util.HashMap$Values":
      case "java.util.LinkedHashMap$LinkedValues":
      case "java.util.TreeMap$Values":
      case "java.util.concurrent.ConcurrentHashMap$ValuesView":
        return sequence(live, ArrayList.class, Contents.elements(live, room));
      case "java.util.TreeMap$KeySet":
        Contents.checkSafeToIterate(Internals.get(live, "m"));
        return set(live, LinkedHashSet.class, Contents.elements(live, room));
      case "java.util.HashMap$KeySet":
      case "java.util.HashMap$EntrySet":
      case "java.util.LinkedHashMap$LinkedKeySet":
      case "java.util.LinkedHashMap$LinkedEntrySet":
      case "java.util.TreeMap$EntrySet":
      case "java.util.concurrent.ConcurrentHashMap$EntrySetView":
        return set(live, LinkedHashSet.class, Contents.elements(live, room));
      default:
        return wrapper(live, type, "c");
    }
  }

  /** One of the unmodifiable, synchronized or checked wrappers of {@link Collections}. */
  static @Nullable Recipe wrapper(Object live, Class<?> type, String field) {
    String name = type.getName();
    String family;
    if (name.startsWith("java.util.Collections$Unmodifiable")) {
      family = "unmodifiable";
    } else if (name.startsWith("java.util.Collections$Synchronized")) {
      family = "synchronized";
    } else if (name.startsWith("java.util.Collections$Checked") && Internals.has(live, "keyType")) {
      return checked(live, field, "keyType", "valueType");
    } else if (name.startsWith("java.util.Collections$Checked")) {
      return checked(live, field, "type");
    } else {
      return null;
    }
    Class<?> face = interfaceOf(live);
    return Recipe.factory(
        Collections.class, family + face.getSimpleName(), face, Internals.get(live, field));
  }

  private static Recipe checked(Object live, String field, String... typeFields) {
    Class<?> face = interfaceOf(live);
    List<Object> signature = new ArrayList<>(Arrays.asList(face, Internals.get(live, field)));
    for (String typeField : typeFields) {
      Collections.addAll(signature, Class.class, Internals.get(live, typeField));
    }
    return Recipe.factory(Collections.class, "checked" + face.getSimpleName(), signature.toArray());
  }

  private static Class<?> interfaceOf(Object wrapper) {
    Class<?>[] narrowestFirst = {
      NavigableMap.class, SortedMap.class, Map.class, NavigableSet.class,
      SortedSet.class, Set.class, List.class, Queue.class
    };
    for (Class<?> face : narrowestFirst) {
      if (face.isInstance(wrapper)) {
        return face;
      }
    }
    return Collection.class;
  }

  private static Recipe sequence(Collection<?> live, Class<?> type, @Nullable Object[] elements) {
    boolean inline = true;
    for (Object element : elements) {
      inline &= !mayBeMadeFromItsHolder(element);
    }
    return filled(live, type, elements, inline);
  }

  /** Such an element may be on a cycle that only a later call of add can close. */
  private static boolean mayBeMadeFromItsHolder(@Nullable Object element) {
    return element instanceof Collection
        || element instanceof Map
        || element instanceof Map.Entry
        || element instanceof Optional
        || element instanceof Reference
        || (element != null && Types.isRecord(element.getClass()));
  }

  /** Elements with their own hash are added one by one, once their fields are in place. */
  private static Recipe set(Collection<?> live, Class<?> type, @Nullable Object[] elements) {
    return filled(live, type, elements, Contents.arePlain(elements));
  }

  private static Recipe hashSet(Collection<?> live, @Nullable Object[] elements) {
    int capacity = HashOrder.capacityFor(elements);
    if (capacity != 0) {
      return addAll(Recipe.construct(HashSet.class, int.class, capacity), "add", elements);
    }
    boolean inline = elements.length < SMALL_SET && Contents.arePlain(elements);
    return filled(live, HashSet.class, elements, inline);
  }

  private static Recipe sorted(Collection<?> live, Class<?> type, int room) {
    Object comparator = Contents.comparator(live);
    @Nullable Object[] elements = Contents.elements(live, room);
    return comparator == null
        ? set(live, type, elements)
        : addAll(Recipe.construct(type, Comparator.class, comparator), "add", elements);
  }

  private static Recipe filled(
      Collection<?> live, Class<?> type, @Nullable Object[] elements, boolean inline) {
    // A copy constructor may call an add that the program overrides. A lone null or array would be
    // ambiguous as the argument of asList.
    boolean ambiguous =
        elements.length == 1 && (elements[0] == null || elements[0] instanceof Object[]);
    return inline && elements.length > 0 && !ambiguous && Types.isJdk(live.getClass())
        ? Recipe.construct(type, Collection.class, Arrays.asList(elements))
        : addAll(Recipe.construct(type), "add", elements);
  }

  private static Recipe bounded(BlockingQueue<?> live, Class<?> type, @Nullable Object[] elements) {
    long capacity = (long) live.remainingCapacity() + elements.length;
    return capacity >= Integer.MAX_VALUE
        ? sequence(live, type, elements)
        : addAll(Recipe.construct(type, int.class, (int) capacity), "add", elements);
  }

  private static Recipe immutable(Collection<?> live, @Nullable Object[] elements) {
    if (Arrays.asList(elements).contains(null)) { // Stream.toList allows nulls.
      return Recipe.factory(
          Collections.class, "unmodifiableList", List.class, Arrays.asList(elements));
    }
    if (live instanceof Set && Contents.arePlain(elements)) {
      Arrays.sort(elements, HashOrder.BY_TEXT);
    }
    return Recipe.factory(
        live instanceof Set ? Set.class : List.class, "of", Object[].class, elements);
  }

  private static Recipe enumSet(Collection<?> live, @Nullable Object[] elements) {
    if (elements.length == 0) {
      return Recipe.factory(
          EnumSet.class, "noneOf", Class.class, Internals.get(live, "elementType"));
    }
    return Recipe.factory(EnumSet.class, "copyOf", Collection.class, Arrays.asList(elements));
  }

  @SuppressWarnings("IdentityHashMapUsage") // The map is only described, never used.
  private static @Nullable Recipe setFromMap(Collection<?> live, int room) {
    Object map = Internals.get(live, "m");
    Object empty;
    if (map.getClass() == IdentityHashMap.class) {
      empty = new IdentityHashMap<>();
    } else if (map.getClass() == ConcurrentHashMap.class) {
      empty = new ConcurrentHashMap<>();
    } else if (map.getClass() == WeakHashMap.class) {
      empty = new WeakHashMap<>();
    } else if (map.getClass() == HashMap.class || map.getClass() == LinkedHashMap.class) {
      empty = new LinkedHashMap<>();
    } else {
      return null;
    }
    Recipe set = Recipe.factory(Set.class, Collections.class, "newSetFromMap", Map.class, empty);
    return addAll(set, "add", Contents.elements(live, room));
  }

  private static @Nullable Object first(Collection<?> live) {
    return live.iterator().next();
  }

  private static Recipe addAll(Recipe recipe, String method, @Nullable Object[] elements) {
    for (Object element : elements) {
      recipe.then(method, Object.class, element);
    }
    return recipe;
  }
}
