package dev.holdfast.golden.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;

/** Diffs with a bound on the work, which grows with the square of the difference. */
final class Patches {
  private static final int MAX_COMPARISONS = 5_000_000;

  private Patches() {}

  static Patch<String> between(
      List<String> from, List<String> to, BiPredicate<String, String> same) {
    AtomicLong allowance = new AtomicLong((long) MAX_COMPARISONS + from.size());
    try {
      return DiffUtils.diff(
          from,
          to,
          (String a, String b) -> {
            if (allowance.decrementAndGet() < 0) {
              throw new CancellationException();
            }
            return same.test(a, b);
          });
    } catch (CancellationException tooDifferent) {
      int start = 0;
      while (start < Math.min(from.size(), to.size())
          && same.test(from.get(start), to.get(start))) {
        start++;
      }
      Patch<String> oneChange = new Patch<>();
      oneChange.addDelta(
          new ChangeDelta<>(
              new Chunk<>(start, from.subList(start, from.size())),
              new Chunk<>(start, to.subList(start, to.size()))));
      return oneChange;
    }
  }
}
