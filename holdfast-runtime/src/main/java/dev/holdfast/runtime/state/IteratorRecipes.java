package dev.holdfast.runtime.state;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.ListIterator;
import org.jspecify.annotations.Nullable;

/** The rows for a list's iterators, at their position. */
final class IteratorRecipes {
  private IteratorRecipes() {}

  static @Nullable Recipe of(Object live, Class<?> type) {
    switch (type.getName()) {
      case "java.util.Collections$EmptyIterator":
        return Recipe.factory(Collections.class, "emptyIterator");
      case "java.util.ArrayList$Itr":
      case "java.util.ArrayList$ListItr":
      case "java.util.Vector$Itr":
      case "java.util.Vector$ListItr":
      case "java.util.AbstractList$Itr":
      case "java.util.AbstractList$ListItr":
        int cursor = Internals.integer(live, "cursor");
        return at(
            Internals.get(live, "this$0"),
            cursor,
            cursor > 0 && Internals.integer(live, "lastRet") == cursor - 1);
      case "java.util.LinkedList$ListItr":
        Object last = Internals.find(live, "lastReturned");
        return at(
            Internals.get(live, "this$0"),
            Internals.integer(live, "nextIndex"),
            last != null && last != Internals.find(live, "next"));
      case "java.util.Arrays$ArrayItr":
        return at(
            Arrays.asList((Object[]) Internals.get(live, "a")),
            Internals.integer(live, "cursor"),
            false);
      case "java.util.Collections$UnmodifiableCollection$1":
        Object inner = Internals.get(live, "i");
        return Types.isJdk(inner.getClass()) ? of(inner, inner.getClass()) : null;
      default:
        return null;
    }
  }

  /**
   * @param mayRemove whether it has just given the element before that index
   */
  private static Recipe at(Object list, int index, boolean mayRemove) {
    return Recipe.factory(
            ListIterator.class,
            List.class,
            Call.ON_FIRST_ARGUMENT + "listIterator",
            List.class,
            list,
            int.class,
            mayRemove ? index - 1 : index)
        .thenIf(mayRemove, "next");
  }
}
