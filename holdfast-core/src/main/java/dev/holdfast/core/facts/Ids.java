package dev.holdfast.core.facts;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A set of stable identifiers. Those of one method lie close together, so gaps are stored. */
public final class Ids {
  private final long[] sorted;

  private Ids(long[] sorted) {
    this.sorted = sorted;
  }

  public static Ids of(LongStream ids) {
    return new Ids(ids.sorted().distinct().toArray());
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Ids fromGaps(long[] gaps) {
    long[] ids = gaps.clone();
    for (int i = 1; i < ids.length; i++) {
      ids[i] += ids[i - 1];
    }
    return new Ids(ids);
  }

  @JsonValue
  long[] gaps() {
    long[] gaps = new long[sorted.length];
    Arrays.setAll(gaps, i -> sorted[i] - (i == 0 ? 0 : sorted[i - 1]));
    return gaps;
  }

  public boolean contains(long id) {
    return Arrays.binarySearch(sorted, id) >= 0;
  }

  public LongStream stream() {
    return Arrays.stream(sorted);
  }
}
