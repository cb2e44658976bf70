package dev.holdfast.worker.walk;

import dev.holdfast.worker.trace.Listener;
import dev.holdfast.worker.trace.Match;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hears the slots that a run reaches, and passes its comparisons to the turn under way. */
final class Operands extends Listener {
  /** A loop says nothing new after this many comparisons in one turn. */
  private static final int MOST_PER_TURN = 2000;

  private static final int MOST_MEMBERS = 30;
  private static final int REPEATS = 3;

  final BitSet reached = new BitSet();

  /** For each slot, whether it was reached a second, a third and a fourth time. */
  final BitSet repeats = new BitSet();

  private final BitSet reachedBefore;
  private final Map<Integer, String> constantsByHash;
  private @Nullable Turn turn;
  private BigDecimal @Nullable [] wide;
  private int heard;
  private int lastSlot;

  Operands(BitSet reachedBefore, Map<Integer, String> constantsByHash) {
    this.reachedBefore = reachedBefore;
    this.constantsByHash = constantsByHash;
  }

  void begin(Turn next) {
    turn = next;
    heard = 0;
  }

  @Override
  public boolean hearsReads() {
    return false;
  }

  @Override
  public void reached(int slot) {
    if (reached.get(slot)) {
      repeats.set(Math.min(repeats.nextClearBit(REPEATS * slot), REPEATS * slot + REPEATS - 1));
    }
    reached.set(slot);
    lastSlot = slot;
  }

  @Override
  public void comparing(long left, long right) {
    wide =
        heard < MOST_PER_TURN
            ? new BigDecimal[] {BigDecimal.valueOf(left), BigDecimal.valueOf(right)}
            : null;
  }

  @Override
  public void comparing(double left, double right) {
    boolean isOfUse = heard < MOST_PER_TURN && Math.abs(left) < 1e18 && Math.abs(right) < 1e18;
    wide = isOfUse ? new BigDecimal[] {BigDecimal.valueOf(left), BigDecimal.valueOf(right)} : null;
  }

  @Override
  public void compared(int slot, int left, int right) {
    BigDecimal[] real = wide;
    wide = null;
    if (turn != null && heard++ < MOST_PER_TURN) {
      boolean open = !reachedBefore.get(slot) || !reachedBefore.get(slot + 1);
      turn.compared(
          slot,
          real == null ? BigDecimal.valueOf(left) : real[0],
          real == null ? BigDecimal.valueOf(right) : real[1],
          open);
    }
  }

  @Override
  public void selecting(int key, Map<Integer, Integer> slotsByKey) {
    if (turn == null || heard++ >= MOST_PER_TURN) {
      return;
    }
    for (Map.Entry<Integer, Integer> choice : slotsByKey.entrySet()) {
      // A switch on strings goes by their hash codes.
      String label = constantsByHash.get(choice.getKey());
      String chosenBy = label == null ? null : partWithHash(turn.line, key);
      if (label != null && chosenBy != null) {
        turn.replaced("case", chosenBy, label);
      } else if (!reachedBefore.get(choice.getValue())) {
        turn.compared(
            choice.getValue(), BigDecimal.valueOf(key), BigDecimal.valueOf(choice.getKey()), true);
      }
    }
  }

  @Override
  public void matching(Match match, Object first, Object second) {
    if (turn == null || heard++ >= MOST_PER_TURN) {
      return;
    }
    String comparison = match + " " + lastSlot;
    if (match == Match.WHOLE && first instanceof String && second instanceof String) {
      turn.replaced(comparison, (String) first, (String) second);
      turn.replaced(comparison, (String) second, (String) first);
    } else if (match == Match.PART && first instanceof String) {
      String part =
          second instanceof Integer
              ? String.valueOf((char) (int) (Integer) second)
              : second instanceof String ? (String) second : "";
      turn.replaced(comparison, (String) first, part + first);
      turn.replaced(comparison, (String) first, first + part);
    } else if (match == Match.MEMBER
        && second instanceof String
        && first.getClass().getName().startsWith("java.util.")) {
      Collection<?> members =
          first instanceof Map
              ? ((Map<?, ?>) first).keySet()
              : first instanceof Collection ? (Collection<?>) first : Collections.emptyList();
      Turn now = turn;
      members.stream()
          .limit(MOST_MEMBERS)
          .filter(String.class::isInstance)
          .map(String.class::cast)
          .sorted()
          .forEach(member -> now.replaced(comparison, (String) second, member));
    }
  }

  private static @Nullable String partWithHash(String line, int hash) {
    return Stream.concat(Stream.of(line, line.trim()), Stream.of(line.split("\\s+")))
        .filter(
            part ->
                Stream.of(part, part.toLowerCase(Locale.ROOT), part.toUpperCase(Locale.ROOT))
                    .anyMatch(form -> form.hashCode() == hash))
        .findFirst()
        .orElse(null);
  }
}
