package dev.holdfast.runtime.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows for maps. */
final class MapRecipes {
  private static final int MOST_PAIRS_OF_MAP_OF = 10;

  private MapRecipes() {}

  static @Nullable Recipe of(Map<?, ?> live, Class<?> type, int room) {
    switch (type.getName()) {
      case "java.util.HashMap":
        return hashMap(Contents.entries(live, room));
      case "java.util.LinkedHashMap":
        return putAll(linked(live), Contents.entries(live, room));
      case "java.util.concurrent.ConcurrentHashMap":
        return putAll(Recipe.construct(type), Contents.entries(live, room));
      case "java.util.Hashtable":
        Map.Entry<?, ?>[] entries = Contents.entries(live, room);
        Collections.reverse(Arrays.asList(entries)); // A bucket lists its newest entry first.
        return putAll(Recipe.construct(type), entries);
      case "java.util.Properties":
        Object defaults = Internals.find(live, "defaults");
        return putAll(
            defaults == null ? Recipe.construct(type) : Recipe.construct(type, type, defaults),
            Contents.entries(live, room));
      case "java.util.TreeMap":
      case "java.util.concurrent.ConcurrentSkipListMap":
        return sorted(live, type, room);
      default:
        return type == live.getClass() ? ofExactType(live, type, room) : null;
    }
  }

  private static @Nullable Recipe ofExactType(Map<?, ?> live, Class<?> type, int room) {
    switch (type.getName()) {
      case "java.util.IdentityHashMap":
      case "java.util.WeakHashMap":
        return putAll(Recipe.construct(type), Contents.entries(live, room));
      case "java.util.EnumMap":
        return putAll(
            Recipe.construct(type, Class.class, Internals.get(live, "keyType")),
            Contents.entries(live, room));
      case "java.util.TreeMap$AscendingSubMap":
      case "java.util.TreeMap$DescendingSubMap":
        Contents.checkSafeToIterate(live);
        return sorted(live, TreeMap.class, room);
      case "java.util.Collections$EmptyMap":
        return Recipe.factory(Collections.class, "emptyMap");
      case "java.util.Collections$SingletonMap":
        return Recipe.factory(
            Collections.class, "singletonMap", pairs(Contents.entries(live, room)));
      case "java.util.ImmutableCollections$Map1":
        // Its entry set would hash the key.
        return Recipe.factory(
            Map.class,
            "of",
            Object.class,
            Internals.get(live, "k0"),
            Object.class,
            Internals.get(live, "v0"));
      case "java.util.ImmutableCollections$MapN":
        return immutable(Contents.entries(live, room));
      default:
        return CollectionRecipes.wrapper(live, type, "m");
    }
  }

  private static Recipe hashMap(Map.Entry<?, ?>[] entries) {
    int capacity = HashOrder.capacityFor(keys(entries));
    return putAll(
        capacity == 0
            ? Recipe.construct(HashMap.class)
            : Recipe.construct(HashMap.class, int.class, capacity),
        entries);
  }

  private static Recipe linked(Map<?, ?> live) {
    return Internals.flag(live, "accessOrder")
        ? Recipe.construct(
            LinkedHashMap.class, int.class, 16, float.class, 0.75f, boolean.class, true)
        : Recipe.construct(LinkedHashMap.class);
  }

  private static Recipe sorted(Map<?, ?> live, Class<?> type, int room) {
    Object comparator = Contents.comparator(live);
    return putAll(
        comparator == null
            ? Recipe.construct(type)
            : Recipe.construct(type, Comparator.class, comparator),
        Contents.entries(live, room));
  }

  private static Recipe immutable(Map.Entry<?, ?>[] entries) {
    if (Contents.arePlain(keys(entries))) {
      Arrays.sort(entries, HashOrder.BY_TEXT);
    }
    return entries.length <= MOST_PAIRS_OF_MAP_OF
        ? Recipe.factory(Map.class, "of", pairs(entries))
        : Recipe.factory(Map.class, "ofEntries", Map.Entry[].class, entries);
  }

  private static @Nullable Object[] keys(Map.Entry<?, ?>[] entries) {
    @Nullable Object[] keys = new Object[entries.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = entries[i].getKey();
    }
    return keys;
  }

  /** A signature of the entries' keys and values. */
  static @Nullable Object[] pairs(Map.Entry<?, ?>... entries) {
    List<@Nullable Object> signature = new ArrayList<>();
    for (Map.Entry<?, ?> entry : entries) {
      Collections.addAll(signature, Object.class, entry.getKey(), Object.class, entry.getValue());
    }
    return signature.toArray();
  }

  private static Recipe putAll(Recipe recipe, Map.Entry<?, ?>[] entries) {
    for (Map.Entry<?, ?> entry : entries) {
      recipe.then("put", Object.class, entry.getKey(), Object.class, entry.getValue());
    }
    return recipe;
  }
}
