package dev.holdfast.core.select;

import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Draft.Trait;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** The distinct drafts that workers offered, in an order that does not depend on their arrival. */
public final class Offers {
  private static final Comparator<Draft> PREFERRED =
      Comparator.<Draft, String>comparing(draft -> draft.method)
          .thenComparing(draft -> draft.testedClass)
          .thenComparing(draft -> draft.names.toString());

  private final Map<String, Draft> byText = new TreeMap<>();

  public void add(Draft draft) {
    byText.merge(draft.testPackage + "\n" + new Candidate(draft).text(), draft, Offers::merge);
  }

  public int size() {
    return byText.size();
  }

  public List<Candidate> candidates() {
    return byText.values().stream().map(Candidate::new).toList();
  }

  private static Draft merge(Draft one, Draft other) {
    Draft kept = PREFERRED.compare(one, other) <= 0 ? one : other;
    kept.branches = union(one.branches, other.branches);
    kept.goals = union(one.goals, other.goals);
    boolean isReal = isReal(one) || isReal(other);
    boolean isDiverged =
        one.traits.contains(Trait.DIVERGED) && other.traits.contains(Trait.DIVERGED);
    kept.traits.addAll((kept == one ? other : one).traits);
    if (isReal) {
      kept.traits.remove(Trait.VARIED);
    }
    if (!isDiverged) {
      kept.traits.remove(Trait.DIVERGED);
    }
    return kept;
  }

  private static boolean isReal(Draft draft) {
    return !draft.traits.contains(Trait.VARIED) && !draft.traits.contains(Trait.DIVERGED);
  }

  private static long[] union(long[] one, long[] other) {
    return Arrays.equals(one, other)
        ? one
        : LongStream.concat(Arrays.stream(one), Arrays.stream(other)).sorted().distinct().toArray();
  }
}
