package dev.holdfast.explore.search;

import dev.holdfast.explore.values.Dice;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.trace.Match;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The comparisons of one run, in order, and where each decision came among them. */
final class Operands {
  private static final int MOST = 600;
  private static final int MOST_MEMBERS = 32;

  private static final ClassValue<Boolean> IS_PLAIN =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.getName()
              .matches(
                  "java\\.util\\.(concurrent\\.)?(\\w+|Arrays\\$ArrayList|ImmutableCollections\\$\\w+[N12]|Collections\\$(Empty|Singleton|Unmodifiable)\\w+)");
        }
      };

  /** Two values that the code tested against each other. A collection is copied to an array. */
  static final class Pair {
    final Match match;
    final Object first;
    final Object second;

    Pair(Match match, Object first, Object second) {
      this.match = match;
      this.first = first;
      this.second = second;
    }
  }

  private final List<Pair> pairs = new ArrayList<>();
  private final List<Decision> decisions = new ArrayList<>();

  /** For each of the decisions, how many pairs came before it. */
  private int[] positions = new int[16];

  private @Nullable Object hashed;

  void passed(Decision decision) {
    if (decision.open > 0 && decisions.size() < MOST) {
      positions =
          decisions.size() < positions.length
              ? positions
              : Arrays.copyOf(positions, positions.length * 2);
      positions[decisions.size()] = pairs.size();
      decisions.add(decision);
    }
  }

  void numbers(Number left, Number right) {
    // A boolean looks like 0 or 1 against 0, and says nothing about any input.
    if (!right.equals(0) || left.longValue() >> 1 != 0) {
      add(Match.WHOLE, left, right);
    }
  }

  void matched(Match match, Object first, Object second) {
    Object sought = plain(second);
    if (sought == null) {
      return;
    } else if (match == Match.HASHED) {
      hashed = sought;
    } else if (match == Match.PATTERN_FITS) {
      add(Match.TEXT_FITS, sought, ((Pattern) first).pattern());
    } else if (match == Match.MEMBER) {
      add(match, membersOf(first), sought);
    } else {
      Object given = plain(first);
      if (given != null) {
        add(
            match,
            given,
            match == Match.PART && sought instanceof Integer
                ? String.valueOf((char) (int) (Integer) sought)
                : sought);
      }
    }
  }

  /** A switch on a text is one on its hash code. */
  void selected(int key, Object[] cases) {
    add(Match.MEMBER, cases, hashed != null && hashed.hashCode() == key ? hashed : (Object) key);
  }

  private void add(Match match, Object first, Object second) {
    if (pairs.size() < MOST && !(first instanceof Object[] && ((Object[]) first).length == 0)) {
      pairs.add(new Pair(match, first, second));
    }
  }

  /** Most likely one that was compared just before the goal was decided. */
  @Nullable Pair pick(@Nullable Goal goal, Dice dice) {
    int end = 0;
    int count = 0;
    for (int i = goal instanceof Decision && dice.percent(75) ? decisions.size() - 1 : -1;
        i >= 0;
        i--) {
      end = decisions.get(i) == goal && dice.oneIn(++count) ? positions[i] : end;
    }
    if (end > 0) {
      return pairs.get(end - 1 - dice.streak(dice.oneIn(2) ? 40 : 80, end - 1));
    }
    return pairs.isEmpty()
        ? null
        : pairs.get(
            pairs.size()
                - 1
                - (dice.oneIn(2) ? dice.below(pairs.size()) : dice.streak(85, pairs.size() - 1)));
  }

  private static @Nullable Object plain(@Nullable Object value) {
    return value instanceof StringBuilder
        ? value.toString()
        : Literals.isPlain(value) ? value : null;
  }

  /** Only the JDK's plain collections may be asked: any other could run the program's code. */
  static boolean isPlainCollection(Object collection) {
    return IS_PLAIN.get(collection.getClass());
  }

  private static Object[] membersOf(Object collection) {
    if (!isPlainCollection(collection)) {
      return new Object[0];
    }
    Collection<?> members =
        collection instanceof Map ? ((Map<?, ?>) collection).keySet() : (Collection<?>) collection;
    return members.stream()
        .limit(MOST_MEMBERS)
        .map(Operands::plain)
        .filter(Objects::nonNull)
        .toArray();
  }
}
