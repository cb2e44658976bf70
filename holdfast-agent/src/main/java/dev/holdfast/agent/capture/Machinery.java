package dev.holdfast.agent.capture;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Types;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Finds library objects that included ones keep in a field and that are too large to copy, such as
 * a JSON mapper or a template engine. From then on they are collaborators.
 */
final class Machinery {
  private static final int MOST_HOLDERS = 100;
  private static final int LIMIT = 2_000;

  private Machinery() {}

  static void findIn(Object receiver, ClassFacts classes) {
    IdentityHashMap<Object, Object> seen = new IdentityHashMap<>();
    List<Object> holders = new ArrayList<>();
    holders.add(receiver);
    for (int i = 0; i < holders.size() && seen.size() < MOST_HOLDERS; i++) {
      for (Field field : Fields.of(holders.get(i).getClass())) {
        Object held = field.getType().isPrimitive() ? null : Fields.get(field, holders.get(i));
        if (held == null || isPlain(held.getClass()) || seen.put(held, held) != null) {
          continue;
        }
        ClassFacts.Facts facts = classes.get(held.getClass());
        if (facts.stubTypeOf(held) != null) {
          continue;
        }
        if (facts.isIncluded) {
          holders.add(held);
        } else if (isTooLarge(held, classes)) {
          facts.addMachine(held);
        }
      }
    }
  }

  private static boolean isPlain(Class<?> type) {
    return type.isArray() || Types.isJdk(type);
  }

  private static boolean isTooLarge(Object held, ClassFacts classes) {
    Graph trial = new Graph(new Collaborators(classes, null), null, LIMIT);
    trial.take(held);
    return trial.isTruncated();
  }
}
