package dev.holdfast.suite;

import java.util.ArrayList;
import java.util.List;

/** Work on several specifiers at once. */
final class Specifiers {
  private Specifiers() {}

  static List<Specifier> from(Object[] items) {
    List<Specifier> specifiers = new ArrayList<>();
    for (Object item : items) {
      if (item instanceof Specifier) {
        specifiers.add((Specifier) item);
      } else if (item instanceof String) {
        specifiers.add(Specifier.named((String) item));
      } else if (item instanceof Integer) {
        specifiers.add(Specifier.nth(1, (Integer) item));
      } else {
        throw new UsageError(item + " is no specifier. Give a Specifier, a name or an int.");
      }
    }
    return specifiers;
  }

  /** Never stops early, because a stateful specifier must see every consultation. */
  static int countMatches(List<Specifier> specifiers, Runner runner) {
    int matches = 0;
    for (Specifier specifier : specifiers) {
      if (specifier.matches(runner)) {
        matches++;
      }
    }
    return matches;
  }
}
